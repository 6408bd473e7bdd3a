"""Decides which files are sources, and which are dumps of an asset that has another source."""

from flxgate.index.catalogue import Catalogue
from flxgate.index.export_groups import ExportGroups
from flxgate.index.records import Part, Source
from flxgate.project.paths import file_stem, folder_of
from flxgate.unreal.paths import object_name


def list_sources(catalogue: Catalogue, room_classes: dict[str, bool], groups: ExportGroups) -> list[Source]:
    project, surveys = catalogue.project, catalogue.surveys
    # A header cannot tell that a class is a room's where only the project's C++ or config says so.
    classes = {survey.class_path for survey in surveys.values()}
    declared = {path for path in classes if room_classes.get(object_name(path).lower())}
    sources = []
    selections: dict[str, list[str]] = {}
    for path, survey in surveys.items():
        is_in_group = bool(survey.group) and groups.include(path, survey)
        original = _best(catalogue.by_name.get(survey.name.lower(), []), path, catalogue) if survey.name else ""
        if survey.part is Part.COPIED_NODES:
            selections.setdefault(selection_source(path, project.folder), []).append(path)
        elif survey.kind or is_in_group or survey.class_path in declared or original:
            sources.append(Source(path, survey.name or file_stem(path), (path,), original, is_in_group))

    for source, files in selections.items():
        name = source.split("/")[-2] if source.endswith("/") else file_stem(source)
        packages, dumps = (named.get(name.lower(), []) for named in (catalogue.by_name, catalogue.dumps_by_name))
        if original := _best(packages, files[0], catalogue) or _best(dumps, files[0], catalogue):
            sources += [Source(path, name, (path,), original) for path in files]
        else:
            # A neighbour that cannot be read may be one more graph, so it holds the whole Blueprint up.
            unread = [p for p in project.dumps if p not in surveys and selection_source(p, project.folder) == source]
            sources.append(Source(source, name, tuple(sorted(files + unread))))
    return sorted(sources)


def selection_source(path: str, project_folder: str) -> str:
    """Its folder names the Blueprint. The project's own folder can be called anything, so it does not."""
    folder = folder_of(path)
    return path if folder == project_folder else folder


def _best(namesakes: list[str], dump: str, catalogue: Catalogue) -> str:
    """A dump keeps the path that its asset had when it was made, so the name alone may have to do."""
    surveys = catalogue.surveys
    survey = surveys[dump]
    candidates = [
        path
        for path in namesakes
        if path not in surveys
        or surveys[path].kind == survey.kind != ""
        or surveys[path].class_path == survey.class_path
    ]
    exact = catalogue.resolve(survey.package, dump) if survey.package else None
    return exact if exact and exact in candidates else catalogue.nearest(candidates, dump) or ""
