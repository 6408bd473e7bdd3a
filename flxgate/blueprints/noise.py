"""Stored properties that say nothing about behaviour: layout, caches and the compiler's bookkeeping."""

import re

_ANYWHERE = frozenset(
    """
    LinkID SourceLinkID CachedOffsetRotations CachedBoneReferences BoneSpline
    AttachParent RootComponent bComponentToWorldUpdated
    bVisualizeComponent CreationMethod UCSSerializationIndex UCSModifiedProperties bExpandedInDesigner
    bHiddenInDesigner bLockedInDesigner DisplayLabel CategoryName bIsExpanded bIsCurveViewSynchronized
    TrackDisplayOrder KeyHandlesToIndices ActorLabel ActorGuid bHiddenEdTemporary StaticMeshImportVersion
    StaticMeshDerivedDataKey CachedMaxDrawDistance VisibilityId LODData StreamingTextureData DataVersion
    """.split()
)

_ON_NODES = frozenset(
    """
    NodePosX NodePosY NodeWidth NodeHeight NodeComment NodeUpgradeMessage CommentColor CommentDepth
    bCommentBubbleVisible bCommentBubblePinned bCommentBubbleMakeVisible bCanRenameNode bCanResizeNode ErrorType
    ErrorMsg bHasCompilerMessage AdvancedPinDisplay bIsIntermediateNode bIsEditable EnabledState
    bUserSetEnabledState bIsNodeEnabled FunctionReference VariableReference EventReference DelegateReference
    MacroGraphReference CustomFunctionName CustomGeneratedFunctionName SignatureClass SignatureName ExtraFlags
    FunctionFlags LocalVariables bEnforceConstCorrectness bOverrideFunction bInternalEvent bIsPureFunc
    bDefaultsToPureFunc bIsConstFunc bIsInterfaceCall bIsFinalFunction bIsBeadFunction bIsPureGet bIsPureCast
    PureState CurrentVariation NodePurityOverride bWantsEnumToExecExpansion SelfContextInfo DelegatePropertyName
    DelegatePropertyDisplayName DelegateOwnerClass ComponentPropertyName ShowPinForProperties
    CustomPinProperties StructType bMadeAfterOverridePinRemoval bMadeAfterRotChange ResolvedWildcardType
    ResolvedPinType IndexPinType OperationName NumAdditionalInputs NumInputs NumOptionPins Enum EnumEntries
    EnumFriendlyNames bReturnByRefDesired bCanHaveInputs bCanHaveOutputs BoundGraph InnerGraph
    EditorStateMachineGraph OutputSourceNode InputSinkNode CallFunctionPrototype ProxyClass ProxyFactoryClass
    ProxyFactoryFunctionName ProxyActivateFunctionName SpawnParamPins TextPath GeneratedPropertyName CachedTitle
    CachedRotation CachedNodeTitle BlueprintSubscribedTo SourceAnimBlueprint GetterClass Contexts
    SaveCachedPoseNode SharedColor SharedCrossfadeIdx TemplateBlueprint TemplateType FunctionName FunctionClass
    """.split()
)

_COMPILED_DEFAULT = re.compile(
    r"UberGraphFrame|bHasScriptImplemented|AnimBlueprintExtension_|\w*AnimGraphNode_|K2Node_|__"
    r"|Design(SizeMode|TimeSize)$|.*_RefProperty$"
)


def is_noise(owner: str, name: str) -> bool:
    return name in _ANYWHERE


def is_setting_noise(owner: str, name: str) -> bool:
    """Inside a node or a timeline, where a GUID is only ever an identity."""
    return name in _ANYWHERE or name.endswith("Guid")


def is_shown_elsewhere(name: str) -> bool:
    """Whether a node's property is layout, or is told by its title, its pins or MEMBERS.txt."""
    return name in _ON_NODES or is_setting_noise("", name)


def is_compiled_default(name: str) -> bool:
    """Whether the compiler put this among the class defaults, as it does a copy of each animation node."""
    return bool(_COMPILED_DEFAULT.match(name))
