"""The first look at one file."""

import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from flxgate.index.library import read_asset
from flxgate.index.records import Part, Survey
from flxgate.kinds.kind import Glance, Match
from flxgate.kinds.registry import group_of, recognise
from flxgate.project.paths import file_stem, is_package
from flxgate.unreal.engine import may_be_projects
from flxgate.unreal.model import Asset, Ref
from flxgate.unreal.package.header import Header
from flxgate.unreal.package.integrity import check_integrity
from flxgate.unreal.package.summary import TAG, oldest_editor
from flxgate.unreal.package.weak_references import read_searchable_names, read_soft_packages, read_use_in_game
from flxgate.unreal.paths import is_engine_class, is_engine_package, object_name, package_name
from flxgate.unreal.symbols import How, Reference, Sort

_SNIFFED_BYTES = 1 << 16
_T3D_BLOCK = re.compile(rb"^[^\w\n;#/]*+(?:Begin|End)[ \t]++(?:Object|Map)\b", re.IGNORECASE | re.MULTILINE)
_GAMEPLAY_TAG = "/Script/GameplayTags.GameplayTag"
_FOLDER = "/Script/Engine.ActorFolder"
_TYPE_SORTS = {"Class": Sort.CLASS, "ScriptStruct": Sort.STRUCT, "Enum": Sort.ENUM, "": Sort.TYPE}
_PARTS = {"UserDefinedEnum": Part.DEFINITION, "UserDefinedStruct": Part.DEFINITION, "ObjectRedirector": Part.REDIRECTOR}
_PARTS |= dict.fromkeys(("DataTable", "CurveTable", "CompositeDataTable", "CompositeCurveTable"), Part.TABLE)


def survey_stream(stream: BinaryIO, path: str) -> Survey:
    if is_package(path):
        return _survey_package(stream, path)
    if path.lower().endswith(".copy") and not _holds_t3d(stream):
        return Survey(Part.UNRELATED)
    return _survey_dump(read_asset(stream, path))


def _holds_t3d(stream: BinaryIO) -> bool:
    """A backup of any file may be called `.copy`. Even a damaged dump opens or closes an object."""
    start = stream.read(_SNIFFED_BYTES).replace(b"\0", b"")  # What UTF-16 adds to plain letters.
    return not start.startswith(TAG) and bool(_T3D_BLOCK.search(start))


def _survey_package(stream: BinaryIO, path: str) -> Survey:
    header = Header(stream)
    check_integrity(header, stream)
    main = header.main_export(file_stem(path))
    class_path = "" if main is None else header.path_of(header.exports[main].class_index)
    classes = {index: header.path_of(index) for index in {export.class_index for export in header.exports}}
    survey = _recognised(Glance(class_path, classes.values(), header.names, header.summary.custom_versions))
    if survey.part is Part.REDIRECTOR:
        parent = read_asset(stream, path).destination
    else:
        generated = (export for export in header.exports if classes[export.class_index].endswith("GeneratedClass"))
        parent = next((header.path_of(export.super_index) for export in generated), "")
    imports = [ref.path for ref in header.imports if ref.class_name == "Package" and not is_engine_package(ref.path)]
    known = {header.summary.package_name, *imports}
    soft_packages = read_soft_packages(header, stream)
    soft = dict.fromkeys(name for name in soft_packages if name not in known and not is_engine_package(name))
    hard_bits, soft_bits = read_use_in_game(header, stream) if imports or soft else (0, 0)
    # A package is used if any object in it is.
    in_game = {
        package_name(ref.path) for place, ref in enumerate(header.imports if imports else ()) if hard_bits >> place & 1
    }
    in_game.update(name for place, name in enumerate(soft_packages) if soft_bits >> place & 1 and name in soft)
    held = "" if main is None or survey.part is Part.REDIRECTOR else header.exports[main].name
    modules = (Reference(Sort.MODULE, How.SOFT, name) for name in soft_packages if may_be_projects(name))
    major, minor = oldest_editor(header.summary)
    return survey._replace(
        imports=tuple(imports),
        soft_imports=tuple(soft),
        editor_imports=tuple(name for name in (*imports, *soft) if name not in in_game),
        stranger=held if held.lower() != file_stem(path).lower() and "__External" not in path else "",
        size=header.file_size,
        parent=parent,
        engine=100 * major + minor,
        references=(*_types(header.imports, parent), *modules, *_tags_and_rows(header, stream)),
    )


def _types(imports: Iterable[Ref], parent: str) -> Iterator[Reference]:
    for path, class_name, _ in imports:
        if class_name in _TYPE_SORTS and may_be_projects(path):
            yield Reference(_TYPE_SORTS[class_name], How.DERIVE if path == parent else How.IMPORT, path)


def _tags_and_rows(header: Header, stream: BinaryIO) -> Iterator[Reference]:
    for owner, names in read_searchable_names(header, stream):
        for name in (name for name in names if name != "None"):
            if owner.path == _GAMEPLAY_TAG:
                yield Reference(Sort.TAG, How.TAG, name)
            elif not is_engine_package(owner.path):
                yield Reference(Sort.ROW, How.ROW, name, owner.path)


def _survey_dump(asset: Asset) -> Survey:
    if asset.main is None:
        return Survey()
    class_path = asset.main.class_path
    names = {name for item in asset.objects for name in item.properties}
    survey = _recognised(
        Glance(class_path, {item.class_path for item in asset.objects}, names, None, asset.is_selection)
    )
    parent = ref.path if survey.sure_folder and (ref := asset.main.properties.ref("ParentClass")) else ""
    packages = {package_name(path) for path in (class_path, *(ref.path for ref in asset.imports))}
    # A dump does not say what sort of type it names. Default objects and delegates' signatures are no types.
    named = {
        path.partition(":")[0]
        for path in (*(item.class_path for item in asset.objects), *(ref.path for ref in asset.imports))
    }
    types = [Ref(path) for path in sorted(named) if "." in path and "__" not in path]
    return survey._replace(
        imports=tuple(sorted(package for package in packages if package and not is_engine_package(package))),
        parent=asset.destination if survey.part is Part.REDIRECTOR else parent,
        name=asset.main.name,
        package=asset.package,
        references=tuple(_types(types, parent)),
    )


def _recognised(glance: Glance) -> Survey:
    part = Part.COPIED_NODES if glance.is_selection else _PARTS.get(object_name(glance.class_path), Part.ASSET)
    if not glance.class_path and _FOLDER in glance.object_classes:
        part = Part.FOLDER
    kind, match = recognise(glance)
    is_own_class = bool(glance.class_path) and not is_engine_class(glance.class_path)
    if is_own_class and match is not Match.SURELY and "RowStruct" in glance.names:
        part = Part.TABLE
    if part is Part.REDIRECTOR:
        return Survey(part, glance.class_path)
    if match is Match.NO:
        return Survey(part, glance.class_path, group=group_of(glance))
    sure_folder = kind.folder.key if kind.folder and match is Match.SURELY else ""
    return Survey(part, glance.class_path, kind=kind.name, sure_folder=sure_folder, group=group_of(glance))
