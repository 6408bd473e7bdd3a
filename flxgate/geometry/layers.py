"""Opens a USD file and its layers from a snapshot, without letting USD touch any other file."""

import posixpath
import re
import shutil
from pathlib import Path
from typing import Any

from pxr import Sdf, Tf, Usd

from flxgate.errors import DependencyError, LfsMissingError, ReadError
from flxgate.snapshot.base import Snapshot

# Only a plain relative path is followed. Absolute paths, URLs, archives, format arguments and expressions could all
# make USD open a file outside the repository.
_PLAIN_LAYER = re.compile(r"(?!/)[^:\[\]`$\\\x00-\x1f]+\.usd[ac]?", re.IGNORECASE)


def open_stage(path: str, snapshot: Snapshot, folder: Path, stamps: dict[str, str]) -> Any:
    """Copies the layers into `folder`, checking where each one's references lead before USD follows them.

    `stamps` receives the snapshot's stamp of each layer, by which the cache tells when it changes.
    """
    if path.lower().endswith(".usdz"):
        raise ReadError("it is a .usdz archive", mend="Export it as .usd")
    pending, opened = [path], {}
    while pending:
        wanted = pending.pop()
        if wanted not in opened:
            opened[wanted] = layer = _open_layer(wanted, path, snapshot, folder, stamps)
            pending += [
                _vetted(reference, wanted) for reference in layer.GetCompositionAssetDependencies() if reference
            ]
    stage = Usd.Stage.Open(opened[path], Usd.Stage.LoadAll)
    if errors := stage.GetCompositionErrors():
        raise ReadError(f"its layers do not fit together: {_tidied(errors[0], folder)}")
    return stage


def _open_layer(wanted: str, root_layer: str, snapshot: Snapshot, folder: Path, stamps: dict[str, str]) -> Any:
    spellings = (path for path in snapshot.paths if path.lower() == wanted.lower())
    stored = wanted if wanted in snapshot.paths else next(spellings, None)
    if stored is None:
        raise ReadError(f"it needs the layer {wanted}, which is missing", mend="Add it")
    stamps[stored] = snapshot.stamp(stored)
    copy = folder / wanted
    copy.parent.mkdir(parents=True, exist_ok=True)
    try:
        with snapshot.open(stored) as stream, copy.open("wb") as destination:
            shutil.copyfileobj(stream, destination)
        layer = Sdf.Layer.FindOrOpen(str(copy))
        if not layer:
            raise ReadError("it is not USD")
        if _has_clips(layer):
            raise ReadError("it uses value clips, which flxgate does not follow", mend="Export it without animation")
    except (ReadError, Tf.ErrorException) as error:
        cause = error if isinstance(error, ReadError) else ReadError(f"it is not valid USD: {_tidied(error, folder)}")
        if wanted == root_layer:
            raise cause from None
        if isinstance(cause, LfsMissingError):
            raise DependencyError(cause.of(stored)) from None
        raise ReadError(f"it needs the layer {stored}, but {cause.cause}", mend=cause.mend) from None
    return layer


def _vetted(reference: str, layer_path: str) -> str:
    path = posixpath.normpath(posixpath.join(posixpath.dirname(layer_path), reference))
    if not _PLAIN_LAYER.fullmatch(reference) or path.startswith("../"):
        raise ReadError(
            f"it refers to {reference}, which is no plain USD file in the repository", mend="Use a relative path"
        )
    return path


def _has_clips(layer: Any) -> bool:
    pending = [layer.pseudoRoot]
    while pending:
        spec = pending.pop()
        if spec.HasInfo("clips"):
            return True
        pending += spec.nameChildren.values()
        if spec != layer.pseudoRoot:
            pending += [
                variant.primSpec for choice in spec.variantSets.values() for variant in choice.variants.values()
            ]
    return False


def _tidied(error: object, folder: Path) -> str:
    """USD's first complaint, without its source line or the temporary folder."""
    first = next((line for line in str(error).splitlines() if line.strip()), "")
    return first.rpartition(" : ")[2].strip(" '.\t").replace(f"{folder.as_posix()}/", "")[:200]
