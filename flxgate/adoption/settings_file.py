"""A YAML or TOML file of another tool, changed through a library that keeps its comments and order."""

import io
import re
from pathlib import Path
from typing import Any

import tomlkit
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.util import load_yaml_guess_indent
from tomlkit.exceptions import TOMLKitError

from flxgate.errors import FatalError
from flxgate.snapshot.user_file import UserFile

# The library keeps only what is inside the document, so the comments and markers around it are held here.
_AROUND_YAML = re.compile(
    r"(?P<before>(?:(?:[ \t]*|---[ \t]*|%.*)(?:#.*)?\n)*)(?P<document>(?s:.*?))(?P<after>(?m:^)\.\.\.\s(?s:.*))?"
)


class SettingsFile:
    """`data` is the file's top-level mapping, empty if there is no file. Change it in place, then call `save`."""

    def __init__(self, root: Path, path: str) -> None:
        self.path = path
        self._file = UserFile(root, path)
        self._is_toml = path.endswith(".toml")
        self._before = "\ufeff" if self._file.text.startswith("\ufeff") else ""
        self._after = ""
        text = self._file.text.removeprefix(self._before).replace("\r\n", "\n")
        try:
            self.data: Any = tomlkit.parse(text) if self._is_toml else self._load_yaml(text)
        except (YAMLError, TOMLKitError) as error:
            raise FatalError(f"{path} cannot be read. Mend it, then run this again.\n{error}") from None
        if not isinstance(self.data, dict):
            raise FatalError(f"{path} does not start with keys. Mend it, then run this again")

    def set(self, key: str, value: object) -> bool:
        """Saves a top-level value, keeping the letter case of a key that is there. Returns whether it was new."""
        key = next((own for own in self.data if str(own).lower() == key), key)
        if self.data.get(key) == value:
            return False
        self.data[key] = value
        self.save()
        return True

    def save(self) -> None:
        document = tomlkit.dumps(self.data) if self._is_toml else self._dump_yaml()
        self._file.save((self._before + document + self._after).replace("\n", self._file.line_end))

    def _load_yaml(self, text: str) -> Any:
        parts = _AROUND_YAML.fullmatch(text if text.endswith("\n") or not text else text + "\n")
        assert parts, "every part of the pattern is optional"
        self._before += parts["before"]
        self._after = parts["after"] or ""
        self._yaml = YAML()
        self._yaml.preserve_quotes = True
        self._yaml.brace_single_entry_mapping_in_flow_sequence = True
        self._yaml.width = 10_000
        # The empty lines keep the line numbers of an error right.
        data = self._yaml.load("\n" * parts["before"].count("\n") + parts["document"])
        if data is None:
            self._yaml.indent(sequence=4, offset=2)
            return {}
        data, indent, dash_offset = load_yaml_guess_indent(parts["document"], yaml=self._yaml)
        self._yaml.indent(sequence=indent or 2, offset=dash_offset or 0)
        return data

    def _dump_yaml(self) -> str:
        stream = io.StringIO()
        _keep_anchors(self.data, set())
        self._yaml.dump(self.data, stream)
        return stream.getvalue()


def _keep_anchors(value: Any, seen: set[int]) -> None:
    """The library would drop an anchor that nothing refers to yet."""
    if id(value) in seen or not isinstance(value, dict | list):
        return
    seen.add(id(value))
    if isinstance(value, CommentedMap | CommentedSeq) and value.anchor.value:
        value.anchor.always_dump = True
    for item in value.values() if isinstance(value, dict) else value:
        _keep_anchors(item, seen)
