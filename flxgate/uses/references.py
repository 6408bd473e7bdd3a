"""The uses that packages' headers, ini values and C++ literals tell of: assets, types, tags and rows."""

from collections.abc import Iterator

from flxgate.evidence.lost_names import uses_of_rows, uses_of_tags
from flxgate.index.project_index import ProjectIndex
from flxgate.project.paths import file_stem
from flxgate.unreal.paths import is_native, object_name, package_name
from flxgate.unreal.symbols import How
from flxgate.uses.places import DERIVES, REFERENCES, Places, Use
from flxgate.uses.query import Query


def of_assets(query: Query, index: ProjectIndex, places: Places) -> Iterator[Use]:
    if not (query.files or query.package):
        return
    catalogue = index.catalogue
    verdicts: dict[tuple[str, str], bool] = {}

    def is_wanted(reference: str, referrer: str) -> bool:
        if (key := (reference, catalogue.mounts.home(referrer))) not in verdicts:
            files = {catalogue.resolve(reference, referrer), catalogue.follow(reference, referrer)}
            verdicts[key] = bool(query.files & files) or package_name(reference).lower() == query.package
        return verdicts[key]

    for source, survey in index.surveys.items():
        if source not in query.files and source not in index.copies:
            parent = package_name(survey.parent) if survey.sure_folder else ""
            for packages, how in ((survey.imports, REFERENCES), (survey.soft_imports, "softly references")):
                for package in (item for item in packages if item.startswith("/") and is_wanted(item, source)):
                    yield from places.at_word(
                        source, object_name(package), DERIVES if package == parent else how, package
                    )
    for path, mentions in index.mentions.everywhere.items():
        named = (item for item in mentions.paths if not is_native(item.text) and is_wanted(item.text, path))
        yield from (Use(path, path, line, "names", package_name(text)) for text, line in named)


def of_types(query: Query, index: ProjectIndex, places: Places) -> Iterator[Use]:
    def is_wanted(path: str) -> bool:
        return is_native(path) and (query.is_type(path) or query.is_type(index.native.current(path)))

    for source, names in index.names.items():
        for path in filter(is_wanted, names.types):
            how = DERIVES if index.surveys[source].parent == path else REFERENCES
            yield from places.at_word(source, object_name(path), how, path)
    for file, mentions in index.mentions.everywhere.items():
        yield from (Use(file, file, line, "names", text) for text, line in mentions.paths if is_wanted(text))


def of_tags(query: Query, index: ProjectIndex, places: Places) -> Iterator[Use]:
    """With those of the tags below it."""
    for use in uses_of_tags(index):
        if f"{use.name.lower()}.".startswith(f"{query.text}."):
            if use.line:
                yield Use(use.source, use.source, use.line, How.TAG, use.name)
            else:
                yield from places.at_word(use.source, use.name, How.TAG, use.name)


def of_rows(query: Query, index: ProjectIndex, places: Places) -> Iterator[Use]:
    for use in uses_of_rows(index):
        if query.text.endswith(use.name.lower()):
            table = file_stem(index.catalogue.follow(use.table, use.source) or "") or object_name(use.table)
            target = f"{table}.{use.name}"
            # A row's own name may have dots.
            if query.text in (use.name.lower(), target.lower()) or query.is_member(use.name, [table]):
                yield from places.at_word(use.source, use.name, How.ROW, target)


def built_paths(query: Query, index: ProjectIndex) -> Iterator[tuple[str, int]]:
    """The files and lines at which code puts together a path that could be the asset's."""
    for path, mentions in index.mentions.everywhere.items() if query.files else ():
        for start, line in mentions.partial_paths:
            # The star stands for the rest, as a bare `/Game/` has no location.
            location = index.catalogue.mounts.location(f"{start}*").removesuffix("*").lower()
            if location and any(file.lower().startswith(location) for file in query.files):
                yield path, line


def by_name_alone(query: Query, index: ProjectIndex, places: Places) -> Iterator[Use]:
    """For the engine's classes and members, whose uses the index leaves out."""
    for word in query.last_words:
        for source in index.contents.packages_naming([word], index.sources):
            yield from places.at_word(source, word, "mentions", word)
