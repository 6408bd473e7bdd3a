"""Data assets, and other instances of classes that are not the engine's. Those of the project's own are exported."""

from flxgate.kinds.item_view import ItemView
from flxgate.kinds.kind import Glance, Kind, Match, Subject, View
from flxgate.project.export_folders import ASSETS, OWN_CLASSES
from flxgate.unreal.paths import is_engine_class

# Its systems are so large that they are better off in the general view, which leaves out more.
_NIAGARA = "/Script/Niagara."


class InstanceView(ItemView):
    """What the asset sets differently from its class."""

    is_terse = False


def _is_instance(class_path: str) -> bool:
    return class_path.startswith("/") and not is_engine_class(class_path) and not class_path.startswith(_NIAGARA)


def _recognise(glance: Glance) -> Match:
    return Match.MAYBE if _is_instance(glance.class_path) and not glance.is_selection else Match.NO


def _read(subject: Subject) -> View | None:
    main = subject.asset.main
    return InstanceView(subject) if main and _is_instance(main.class_path) else None


KIND = Kind("instance", ASSETS, _recognise, _read, OWN_CLASSES)
