"""How one asset reaches the others of its project."""

from typing import Protocol

from flxgate.unreal.model import Asset


class Library(Protocol):
    """Finds the other assets of a project, such as a Blueprint's parent or an enum that it uses."""

    def find(self, reference: str) -> Asset | None:
        """The asset at an object path, or with a bare name, after any redirectors.

        None if the project does not have it. Raises DependencyError if it does but it cannot be read.
        """


class EmptyLibrary:
    """The library for a file that is read alone, outside any project. It finds nothing."""

    def find(self, reference: str) -> Asset | None:
        return None
