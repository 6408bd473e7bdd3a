"""The first look at a file. Of a package that holds nothing of interest, it is the only one."""

import re
from typing import BinaryIO

from flxgate.analysis.assets import content_digest, one_file, read_asset
from flxgate.analysis.results import (
    BLUEPRINT,
    DATA,
    DEFINITION,
    OTHER,
    REDIRECTOR,
    SELECTION,
    UNRELATED,
    Failure,
    Survey,
    failure,
)
from flxgate.errors import ReadError
from flxgate.project.layout import PACKAGE_SUFFIXES, file_stem
from flxgate.rooms.recognition import PLUGIN_VERSION
from flxgate.snapshot.base import Snapshot
from flxgate.unreal.model import BLUEPRINT_MARK, BLUEPRINT_SIGNS, Asset
from flxgate.unreal.package.header import Header
from flxgate.unreal.package.summary import TAG
from flxgate.unreal.paths import is_engine_class, is_engine_package, is_native, object_name, package_name

_SNIFFED_BYTES = 1 << 16
_T3D_BLOCK = re.compile(rb"^[^\w\n;#/]*+(?:Begin|End)[ \t]++(?:Object|Map)\b", re.IGNORECASE | re.MULTILINE)
_ROOM_WORDS = {"DoorDef", "FirstPoint", "SecondPoint", "BoundingBoxes"}
_KINDS = {"UserDefinedEnum": DEFINITION, "UserDefinedStruct": DEFINITION, "ObjectRedirector": REDIRECTOR}


def survey_file(snapshot: Snapshot, path: str) -> tuple[Survey | Failure, tuple[str, int, bool] | None]:
    """Also gives the LFS pointer that was met, which a worker has no other way to hand back."""
    answer: Survey | Failure
    try:
        with one_file(), snapshot.open(path) as stream:
            is_package = path.lower().endswith(PACKAGE_SUFFIXES)
            if is_package:
                answer = _survey_package(stream, path)
            elif path.lower().endswith(".copy") and not _holds_t3d(stream):
                return Survey(UNRELATED), snapshot.pointers.get(path)
            else:
                answer = _survey_dump(read_asset(stream, path))
            if answer.kind != OTHER:
                answer = answer._replace(digest=content_digest(stream))
    except ReadError as error:
        answer = failure(path, error)
    return answer, snapshot.pointers.get(path)


def _holds_t3d(stream: BinaryIO) -> bool:
    """A backup of any file may be called `.copy`. Even a damaged dump opens or closes an object."""
    start = stream.read(_SNIFFED_BYTES).replace(b"\0", b"")  # What UTF-16 adds to plain letters.
    return not start.startswith(TAG) and bool(_T3D_BLOCK.search(start))


def _survey_package(stream: BinaryIO, path: str) -> Survey:
    header = Header(stream)
    main = header.main_export(file_stem(path))
    class_path = "" if main is None else header.path_of(header.exports[main].class_index)
    imports = [ref.path for ref in header.imports if ref.class_name == "Package" and not is_engine_package(ref.path)]
    if _holds_blueprint(header) or _is_engine_blueprint(class_path):
        generated = (
            export for export in header.exports if header.path_of(export.class_index).endswith("GeneratedClass")
        )
        parent = next((header.path_of(export.super_index) for export in generated), "")
        return Survey(BLUEPRINT, class_path, imports, parent=parent)
    kind = _kind_of(
        class_path, PLUGIN_VERSION in header.summary.custom_versions or not _ROOM_WORDS.isdisjoint(header.names)
    )
    if kind == REDIRECTOR:
        return Survey(kind, class_path, imports, parent=read_asset(stream, path).destination)
    return Survey(kind, class_path, imports)


def _holds_blueprint(header: Header) -> bool:
    return BLUEPRINT_MARK in header.names or (
        any(sign in header.names for sign in BLUEPRINT_SIGNS)
        and any(header.path_of(export.class_index).endswith("Blueprint") for export in header.exports)
    )


def _is_engine_blueprint(class_path: str) -> bool:
    """Such a file is read in full whatever it stores, so that a gutted one is reported."""
    return class_path.startswith(("/Script/Engine.", "/Script/UMGEditor.")) and class_path.endswith("Blueprint")


def _survey_dump(asset: Asset) -> Survey:
    if asset.main is None:
        return Survey(OTHER)
    class_path, parent = asset.main.class_path, ""
    if asset.is_selection:
        kind = SELECTION
    elif asset.blueprints or _is_engine_blueprint(class_path):
        kind = BLUEPRINT
        parent = ref.path if (ref := asset.main.properties.ref("ParentClass")) else ""
    elif (kind := _kind_of(class_path, has_room_signs=True)) == REDIRECTOR:
        parent = asset.destination
    packages = {package_name(path) for path in (class_path, *(ref.path for ref in asset.imports))}
    imports = sorted(package for package in packages if package and not is_engine_package(package))
    return Survey(kind, class_path, imports, parent=parent, name=asset.main.name, package=asset.package)


def _kind_of(class_path: str, has_room_signs: bool) -> str:
    if kind := _KINDS.get(object_name(class_path)):
        return kind
    if not class_path or is_engine_class(class_path):
        return OTHER
    may_be_room = has_room_signs or not is_native(class_path) or class_path.startswith("/Script/ProceduralDungeon.")
    return DATA if may_be_room else OTHER
