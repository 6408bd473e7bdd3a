"""Stored properties that say nothing about behaviour: layout, caches and the compiler's bookkeeping.

Each is named with the class or struct that owns it, since a game may give a property of its own the same name.
"""

import re
from collections.abc import Callable
from functools import lru_cache

from flxgate.blueprints.stored import StoredNode
from flxgate.unreal.engine import is_titled_by_engine
from flxgate.unreal.model import Object


def _table(names_by_owner: dict[str, str]) -> dict[str, frozenset[str]]:
    return {owner: frozenset(names.split()) for owner, names in names_by_owner.items()}


ACTOR, COMPONENT, WIDGET = "Actor", "ActorComponent", "Widget"

_TIMELINE_TRACK = "bIsExpanded bIsCurveViewSynchronized PropertyName FunctionName"
_COMPONENT = """
    AttachParent bComponentToWorldUpdated bVisualizeComponent CreationMethod UCSSerializationIndex UCSModifiedProperties
    StaticMeshImportVersion StaticMeshDerivedDataKey CachedMaxDrawDistance StreamingTextureData
    """
_BY_OWNER = _table(
    {
        ACTOR: "RootComponent ActorLabel ActorGuid bHiddenEdTemporary",
        COMPONENT: _COMPONENT,
        "StaticMeshComponent": f"{_COMPONENT} LODData VisibilityId",
        "LightComponent": f"{_COMPONENT} LightGuid OriginalLightGuid",
        WIDGET: "bExpandedInDesigner bHiddenInDesigner bLockedInDesigner DisplayLabel",
        "NamedSlot": "bExpandedInDesigner bHiddenInDesigner bLockedInDesigner DisplayLabel SlotGuid",
        "TimelineTemplate": """
            TimelineGuid TrackDisplayOrder VariableName DirectionPropertyName UpdateFunctionName FinishedFunctionName
            """,
        "TTEventTrack": _TIMELINE_TRACK,
        "TTFloatTrack": _TIMELINE_TRACK,
        "TTVectorTrack": _TIMELINE_TRACK,
        "TTLinearColorTrack": _TIMELINE_TRACK,
        "RichCurve": "KeyHandlesToIndices",
        "KismetUserDeclaredFunctionMetadata": "HasLatentFunctions InstanceTitleColor",
        "MemberReference": "MemberGuid",
        "BPVariableDescription": "VarGuid",
        "PoseLink": "LinkID SourceLinkID",
        "ComponentSpacePoseLink": "LinkID SourceLinkID",
        "AnimNotifyEvent": "Guid",
        "AnimNode_LayeredBoneBlend": "SkeletonGuid VirtualBoneGuid",
        "AnimNode_SplineIK": "CachedOffsetRotations CachedBoneReferences BoneSpline",
        # A dump does not say what type a struct is, so only the least likely names are dropped from one.
        "": "MemberGuid LinkID SourceLinkID SkeletonGuid VirtualBoneGuid KeyHandlesToIndices",
    }
)

_ON_NODES = _table(
    {
        "EdGraphNode": """
            NodeGuid NodePosX NodePosY NodeWidth NodeHeight NodeComment NodeUpgradeMessage bCommentBubbleVisible
            bCommentBubblePinned bCommentBubbleMakeVisible bCanRenameNode bCanResizeNode ErrorType ErrorMsg
            bHasCompilerMessage AdvancedPinDisplay bIsIntermediateNode EnabledState bUserSetEnabledState bIsNodeEnabled
            """,
        "EdGraphNode_Comment": "CommentColor CommentDepth",
        "K2Node_CallFunction": """
            FunctionReference bIsPureFunc bDefaultsToPureFunc bIsConstFunc bIsInterfaceCall bIsFinalFunction
            bIsBeadFunction NodePurityOverride bWantsEnumToExecExpansion
            """,
        "K2Node_BaseAsyncTask": """
            ProxyClass ProxyFactoryClass ProxyFactoryFunctionName ProxyActivateFunctionName SpawnParamPins
            """,
        "AnimGraphNode_Base": "ShowPinForProperties CustomPinProperties",
        "K2Node_Variable": "VariableReference SelfContextInfo bIsPureGet CurrentVariation",
        "K2Node_Event": """
            EventReference CustomFunctionName FunctionFlags bOverrideFunction bInternalEvent bIsEditable
            """,
        "K2Node_FunctionEntry": """
            CustomGeneratedFunctionName SignatureClass SignatureName ExtraFlags LocalVariables bEnforceConstCorrectness
            """,
        "K2Node_BaseMCDelegate": "DelegateReference",
        "K2Node_CreateDelegate": "SelectedFunctionGuid",
        "K2Node_ComponentBoundEvent": """
            DelegatePropertyName DelegatePropertyDisplayName DelegateOwnerClass ComponentPropertyName
            """,
        "K2Node_MacroInstance": "MacroGraphReference ResolvedWildcardType",
        "K2Node_Tunnel": "bCanHaveInputs bCanHaveOutputs OutputSourceNode InputSinkNode BoundGraph",
        "K2Node_MathExpression": "bMadeAfterRotChange",
        "K2Node_DynamicCast": "bIsPureCast PureState",
        "K2Node_StructOperation": "StructType bMadeAfterOverridePinRemoval",
        "K2Node_PromotableOperator": "OperationName NumAdditionalInputs",
        "K2Node_MakeContainer": "NumInputs",
        "K2Node_Select": "IndexPinType NumOptionPins Enum EnumEntries EnumFriendlyNames",
        "K2Node_Switch": "FunctionName FunctionClass",
        "K2Node_GetArrayItem": "bReturnByRefDesired",
        "K2Node_GetClassDefaults": "BlueprintSubscribedTo",
        "K2Node_AddComponent": "TemplateBlueprint TemplateType",
        "K2Node_Timeline": "TimelineGuid",
        "K2Node_PropertyAccess": "TextPath GeneratedPropertyName ResolvedPinType",
        "K2Node_AnimGetter": "CachedTitle CachedNodeTitle SourceAnimBlueprint GetterClass Contexts",
        "AnimGraphNode_CallFunction": "InnerGraph CallFunctionPrototype",
        "AnimGraphNode_StateMachine": "EditorStateMachineGraph",
        "AnimGraphNode_UseCachedPose": "SaveCachedPoseNode",
        "AnimGraphNode_LinkedAnimLayer": "InterfaceGuid",
        "AnimStateTransitionNode": "CachedRotation SharedColor SharedCrossfadeIdx SharedCrossfadeGuid SharedRulesGuid",
    }
)
# The engine's own classes hold nothing of a game's, so for them it does not matter which owns a name.
_ON_ENGINE_NODES = frozenset().union(*_ON_NODES.values())

# By how the name of the Blueprint's class ends.
_COMPILED_BY_KIND = {
    "": r"UberGraphFrame(_|$)|K2Node_",
    "AnimBlueprint": r"AnimBlueprintExtension_|\w*AnimGraphNode_|__",
    "WidgetBlueprint": r"bHasScriptImplemented|Design(SizeMode|TimeSize)$",
    "LevelScriptBlueprint": r".*_RefProperty$",
}


def is_noise(owner: str, name: str) -> bool:
    return name in _noise_of(owner)


@lru_cache(maxsize=4096)
def _noise_of(owner: str) -> frozenset[str]:
    """A file does not name a class's ancestors, but by convention a component's class ends as its parent's does."""
    bare = owner.removesuffix("_C")
    parent = next((end for end in ("StaticMeshComponent", "LightComponent") if bare.endswith(end)), COMPONENT)
    return _BY_OWNER.get(parent if bare.endswith("Component") else owner, frozenset())


def noise_within(item: Object, ancestor: str = "") -> Callable[[str, str], bool]:
    """For an object and those inside it, where its place in the Blueprint tells what its class descends from."""
    ancestors = {item.class_name: ancestor} if ancestor else {}
    for child in item.descendants() if item.children else ():
        if child.name.endswith("_CAT"):  # The template of a child actor component's actor.
            ancestors[child.class_name] = ACTOR
    return lambda owner, name: name in _noise_of(owner) or (owner in ancestors and name in _BY_OWNER[ancestors[owner]])


def shown_elsewhere(node: StoredNode) -> frozenset[str]:
    """The node's properties that are layout, or are told by its title, its pins or MEMBERS.txt."""
    if is_titled_by_engine(node.object.class_path):
        return _ON_ENGINE_NODES
    descends_from = {
        "EdGraphNode": True,
        "EdGraphNode_Comment": node.is_comment,
        "K2Node_CallFunction": "FunctionReference" in node.properties,
        "K2Node_BaseAsyncTask": "ProxyFactoryFunctionName" in node.properties,
        "AnimGraphNode_Base": "AnimGraphNode" in node.kind,
    }
    return frozenset().union(*(_ON_NODES[owner] for owner, is_ancestor in descends_from.items() if is_ancestor))


def is_compiled_default(kind: str, name: str) -> bool:
    """Whether the compiler put this among the class defaults, as it does a copy of each animation node."""
    return bool(_compiled_names(kind).match(name))


@lru_cache(maxsize=64)
def _compiled_names(kind: str) -> re.Pattern[str]:
    return re.compile("|".join(pattern for ending, pattern in _COMPILED_BY_KIND.items() if kind.endswith(ending)))
