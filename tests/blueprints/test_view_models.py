"""A widget's view models and bindings, as the MVVM plugin stores them."""

import pytest

from tests.support.assets import blueprint, class_of, member
from tests.support.blueprint_views import export_of
from tests.support.objects import Enum, Guid, Import, Name, Obj, Struct

MODEL, NO_MODEL = Guid("AB" * 16), Guid("0" * 32)
PLUGIN = "/Script/ModelViewViewModelBlueprint."
TO_TEXT = member("Conv_IntToText", Import("/Script/Engine.KismetTextLibrary"))


def path(*steps, widget="None", model=NO_MODEL, **more):
    paths = [Struct("MVVMBlueprintFieldPath", BindingReference=member(step)) for step in steps]
    return Struct("MVVMBlueprintPropertyPath", Paths=paths, WidgetName=Name(widget), ContextId=model, **more)


def binding(names=("SourcePath", "DestinationPath"), **more):
    ends = dict(zip(names, (path("Weapon", "Ammo", model=MODEL), path("Text", widget="Label")), strict=True))
    mode = Enum("EMVVMBindingMode", "OneWayToDestination")
    usual = {"BindingType": mode, "BindingId": Guid("CD" * 16), "bEnabled": True, "bCompile": True}
    return Struct("MVVMBlueprintViewBinding", **ends | usual | more)


def lines(*bindings, form="package", inside=(), **more):
    model = Struct(
        "MVVMBlueprintViewModelContext",
        ViewModelContextId=MODEL,
        NotifyFieldValueClass=class_of("/Game/VM_Player"),
        ViewModelName=Name("Player"),
        CreationType=Enum("EMVVMBlueprintViewModelContextCreationType", "Manual"),
        bOptional=False,
    )
    stored = {"AvailableViewModels": [model], "Bindings": list(bindings), "CompiledBindingLibraryId": MODEL, **more}
    view = Obj("View", f"{PLUGIN}MVVMBlueprintView", stored, list(inside))
    extension = Obj("Extension", f"{PLUGIN}MVVMWidgetBlueprintExtension_View", {"BlueprintView": view}, [view])
    asset = blueprint("/Game/BP", Extensions=[extension])
    asset.objects[0].children.append(extension)
    return export_of(asset, form).members.text.split("\n\n")[1].splitlines()


@pytest.mark.parametrize("names", [("SourcePath", "DestinationPath"), ("ViewModelPath", "WidgetPath")])
def test_a_binding_names_both_ends_in_any_engine(form, names):
    assert lines(binding(names), form=form) == [
        "view-model VM_Player Player",
        "  CreationType = Manual",
        "binding Label.Text = Player.Weapon.Ammo",
    ]


def test_its_mode_its_conversion_and_being_switched_off_show():
    conversion = Struct("MVVMBlueprintViewConversionPath", SourceToDestinationFunction=TO_TEXT)
    edited = binding(BindingType=Enum("EMVVMBindingMode", "TwoWay"), bEnabled=False, Conversion=conversion)
    assert lines(edited)[3:] == [
        "  BindingType = TwoWay",
        "  Conversion.SourceToDestinationFunction = KismetTextLibrary.Conv_IntToText",
        "  bEnabled = false",
    ]


def test_a_conversions_arguments_and_an_event_have_their_paths():
    pin = Struct("MVVMBlueprintPin", PinName=Name("Value"), Path=path("Level", model=MODEL), DefaultString="")
    function = Obj("Function", f"{PLUGIN}MVVMBlueprintViewConversionFunction", {"SavedPins": [pin]})
    conversion = Struct("MVVMBlueprintViewConversionPath", SourceToDestinationConversion=function)
    own = path("Close", Source=Enum("EMVVMBlueprintFieldPathSource", "SelfContext"))
    ends = {"EventPath": path("OnClicked", widget="Button"), "DestinationPath": own}
    event = Obj("Event", f"{PLUGIN}MVVMBlueprintViewEvent", ends)
    found = lines(binding(SourcePath=path(), Conversion=conversion), inside=[function, event], Events=[event])
    assert found[2] == "binding Label.Text = <conversion>"
    assert found[4].endswith('SavedPins[0] = (PinName="Value", Path=Player.Level)')
    assert found[-2:] == ["view Events[0].DestinationPath = self.Close", "view Events[0].EventPath = Button.OnClicked"]
