"""The `.gitattributes` lines that give exports and scripts their line ends, and keep packages as they were saved."""

from collections.abc import Collection, Iterator

from flxgate.adoption.ignore_lines import escaped
from flxgate.adoption.setup_scripts import SHELL_SCRIPT, WINDOWS_SCRIPT
from flxgate.errors import FatalError
from flxgate.project.export_folders import BLUEPRINTS
from flxgate.project.export_names import DETAILS
from flxgate.project.paths import DESCRIPTOR_SUFFIXES, PACKAGE_SUFFIXES, folder_of, folders_above
from flxgate.project.project import Project
from flxgate.snapshot.git import Git, split_paths
from flxgate.snapshot.user_file import UserFile

EXPORTS_HEADING = "# flxgate: exports keep LF."
_BINARY_HEADING = "# flxgate: a change of line ends would damage these."
_SCRIPTS_HEADING = "# flxgate: each setup script runs only with its own line ends."
_BINARY_SUFFIXES = (*PACKAGE_SUFFIXES, ".usd", ".usdc", ".usdz")
_GENERATED = "linguist-generated"
_FILE = ".gitattributes"


def add_export_attributes(git: Git, project: Project) -> Iterator[str]:
    lines = []
    for folder, place in project.config.export_folders.items():
        wanted = dict(setting.split("=") for setting in folder.attributes.split() if "=" in setting)
        wanted.pop("text", None)  # A team may have its own idea of that.
        sample = f"{project.export_folders[folder]}/{folder.sample}"
        if git.attributes([sample], *wanted)[sample] != list(wanted.values()):
            lines.append(f"{_pattern(place, folder.pattern)} {folder.attributes}")
    # GitHub folds a generated file in a pull request, and DETAILS holds only GUIDs.
    sample = f"{project.export_folders[BLUEPRINTS]}/{BLUEPRINTS.sample}"
    if git.attributes([sample], _GENERATED)[sample] == ["unspecified"]:
        lines.append(f"{_pattern(project.config.export_folders[BLUEPRINTS], f'*/{DETAILS}/*.txt')} {_GENERATED}=true")
    file = UserFile(git.root, project.folder + _FILE)
    if file.append_section(EXPORTS_HEADING, lines):
        yield f"Added lines to {file.path}."


def add_script_attributes(git: Git) -> Iterator[str]:
    line_ends = {WINDOWS_SCRIPT: "crlf", SHELL_SCRIPT: "lf"}
    found = git.attributes(line_ends, "text", "eol")
    lines = [f"/{path} text eol={end}" for path, end in line_ends.items() if found[path] != ["set", end]]
    if UserFile(git.root, _FILE).append_section(_SCRIPTS_HEADING, lines):
        yield f"Added lines to {_FILE}, for the setup scripts' line ends."


def keep_packages_binary(git: Git, paths: Collection[str]) -> Iterator[str]:
    """A deeper attributes file overrides those above it, so each is mended for the files that it governs."""
    governed = _by_attributes_folder(paths)
    at_risk = _converted(git, [path for files in governed.values() for path in files])
    tracked = set(split_paths(git.run("ls-files", "-z")))
    for folder, files in sorted(governed.items()):
        if not (converted := _converted(git, files)):
            continue
        suffixes = [suffix for suffix in _BINARY_SUFFIXES if any(path.lower().endswith(suffix) for path in converted)]
        file = UserFile(git.root, folder + _FILE)
        if file.append_section(_BINARY_HEADING, [f"*{_in_any_case(suffix)} -text" for suffix in suffixes]):
            yield f"Added lines to {file.path}, so that git no longer changes line ends in {', '.join(suffixes)} files."
        if _converted(git, files):
            raise FatalError(
                f"git still treats {', '.join(suffixes)} files as text, which damages them. "
                "Remove the `text` or `eol` line from .git/info/attributes, then run this again"
            )
    if tracked.intersection(at_risk):
        yield (
            "Git may already have damaged some. If `flxgate check` cannot read a package that opens in the editor, "
            "run `git add --renormalize FILE`. If only `flxgate check --all` cannot, move it away and check it out."
        )


def _by_attributes_folder(paths: Collection[str]) -> dict[str, list[str]]:
    """The binary files, by the folder of the nearest attributes file. Made-up names stand for files yet to come."""
    owners = {folder_of(path) for path in paths if path.lower().endswith(DESCRIPTOR_SUFFIXES)}
    samples = [
        f"{folder}Content/Asset{spelling}"
        for folder in {"", *owners}
        for suffix in _BINARY_SUFFIXES
        for spelling in (suffix, suffix.upper())
    ]
    governed: dict[str, list[str]] = {}
    for path in (*samples, *(path for path in paths if path.lower().endswith(_BINARY_SUFFIXES))):
        nearest = next((folder for folder in folders_above(path) if folder + _FILE in paths), "")
        governed.setdefault(nearest, []).append(path)
    return governed


def _converted(git: Git, paths: list[str]) -> list[str]:
    """Those whose line ends git changes whatever they hold. Under `text=auto` it sees that they are binary."""
    converted = []
    for path, (text, crlf, eol) in git.attributes(paths, "text", "crlf", "eol").items():
        # `crlf` is the old name of `text`, and `eol` alone implies it.
        mode = crlf if text == "unspecified" else text
        if mode in ("set", "input") or (mode == "unspecified" and eol in ("lf", "crlf")):
            converted.append(path)
    return converted


def _in_any_case(suffix: str) -> str:
    return "." + "".join(f"[{letter}{letter.upper()}]" for letter in suffix[1:])


def _pattern(folder: str, files: str) -> str:
    pattern = f"/{escaped(folder)}/{files}"
    return '"{}"'.format(pattern.replace("\\", "\\\\")) if " " in pattern else pattern
