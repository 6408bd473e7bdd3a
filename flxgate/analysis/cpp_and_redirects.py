"""What a project's C++ and its redirects could explain. Both are read only when a rule is about to object."""

import re
from contextlib import suppress
from functools import cached_property

from flxgate import limits
from flxgate.analysis.project import ProjectAnalysis
from flxgate.errors import ReadError
from flxgate.snapshot.cache import FileMemo
from flxgate.unreal.ini import read_ini
from flxgate.unreal.paths import object_name

_OLD_NAME = re.compile(r'Old\w*Name\s*=\s*"?([^",)]+)', re.IGNORECASE)
_REFLECTED = re.compile(r"\bU(?:PROPERTY|FUNCTION)\b[^;{]*+")
_CLASS = re.compile(r"\bclass\s++(?:\w++\s++)??[UAI](\w++)\s*+(?:final\s*+)?[:{]")


class CppAndRedirects:
    def __init__(self, analysis: ProjectAnalysis) -> None:
        self._project = analysis.project
        self._snapshot = analysis.snapshot
        self._cache = analysis.cache

    def is_redirected(self, name: str) -> bool:
        """Whether `[CoreRedirects]` gives this package, class or member another name."""
        name = name.lower()
        return any(
            name in (old, object_name(old))
            or (old.startswith("/") and old[-1] in "/." and name.startswith(old.rstrip(".")))
            for old in self._old_names
        )

    def may_declare(self, class_path: str, member: str) -> bool:
        """Whether a C++ class could have the member: its header is not here, or some header has that name."""
        return f"class {object_name(class_path).lower()}" not in self._declared or member.lower() in self._declared

    @cached_property
    def _old_names(self) -> set[str]:
        names = set()
        for path in self._project.ini_files:
            for setting in read_ini(self._text(path)):
                if setting.key.endswith("redirects") and (old := _OLD_NAME.search(setting.text)):
                    names.add(old[1].strip().lower() + "." * ("matchsubstring=true" in setting.text.lower()))
        return names

    @cached_property
    def _declared(self) -> set[str]:
        memo = FileMemo(self._snapshot, self._cache, "headers")
        return {name for path in self._project.headers for name in memo.recall(path, self._declared_in)}

    def _declared_in(self, header: str) -> list[str]:
        text = self._text(header)
        words = {word for declaration in _REFLECTED.findall(text) for word in re.findall(r"\w+", declaration.lower())}
        return sorted(words | {f"class {name.lower()}" for name in _CLASS.findall(text)})

    def _text(self, path: str) -> str:
        with suppress(ReadError):
            return self._snapshot.read_text(path, limits.SETTINGS_FILE_BYTES, errors="replace")
        return ""
