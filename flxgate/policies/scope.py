"""Which assets a change can make break a policy, and which others are needed to tell."""

from collections.abc import Callable, Container, Sequence
from functools import cached_property, partial

from flxgate.names.audit import Audit
from flxgate.policies.breaches import Policing
from flxgate.project.paths import file_stem
from flxgate.project.policy import Policy
from flxgate.shipping.loads import Loads
from flxgate.unreal.paths import object_name, package_name
from flxgate.unreal.symbols import TYPES
from flxgate.walks import reached_from


def concerned(policy: Policy, audit: Audit, touched: set[str], users: "Users") -> set[str]:
    """The changed assets, and those that take their class, their defaults or their weight from one."""
    index = audit.resolver.index
    paths = touched & index.surveys.keys()
    if policy.classes and any(row.reference.sort in TYPES for earlier in audit.earlier for row in earlier.altered):
        return set(index.surveys)  # A C++ class has another parent.
    if "loads" in dict(policy.limits):
        return users.of_all
    return users.of_classes if policy.required or (policy.classes and users.has_new_class) else paths


class Users:
    """The changed assets, with those that load one of them, however indirectly."""

    def __init__(self, audit: Audit, touched: set[str]) -> None:
        self._audit = audit
        self._surveys = audit.resolver.index.surveys
        self._touched = touched & self._surveys.keys()

    @cached_property
    def has_new_class(self) -> bool:
        earlier = [item.before.index.surveys for item in self._audit.earlier]
        return any(
            path in then and then[path].parent != self._surveys[path].parent
            for then in earlier
            for path in self._touched
        )

    @cached_property
    def of_all(self) -> set[str]:
        return self._grown(lambda user, path: True)

    @cached_property
    def of_classes(self) -> set[str]:
        """Only through a parent class, or the class that an asset is of."""

        def is_built_on(user: str, path: str) -> bool:
            survey = self._surveys[user]
            return object_name(package_name(survey.parent or survey.class_path)).lower() == file_stem(path).lower()

        return self._grown(is_built_on)

    def _grown(self, follows: Callable[[str, str], bool]) -> set[str]:
        """A package goes by its bare name here, which is quick and at worst takes in a few too many."""
        found = set(self._touched)
        fresh = found
        while fresh:
            files = {file_stem(path).lower(): path for path in fresh}
            rows = self._audit.references.to_packages(partial(_named, files))
            fresh = {
                user
                for user, reference in rows
                if user not in found and follows(user, files[object_name(reference.name).lower()])
            }
            found = found | fresh
        return found


def _named(names: Container[str], packages: set[str], home: str) -> set[str]:
    return {package for package in packages if package.rpartition("/")[2].lower() in names}


def needed(policies: Sequence[Policy], policing: Policing, loads: Loads, packages: list[str]) -> set[str]:
    """A limit on `loads` is about all that its assets load, and any of them may load what has changed."""
    weighed = [policy for policy in policies if "loads" in dict(policy.limits)]
    return set(reached_from((path for policy in weighed for path in policing.in_place(policy, packages)), loads.hard))
