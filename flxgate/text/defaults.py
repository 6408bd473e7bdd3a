"""Values that the editor stores though no one has set them, by the class or struct that owns them."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import lru_cache

_WHITE = "(SpecifiedColor=(R=1,G=1,B=1,A=1))"
_STYLES = """TextBlockStyle ButtonStyle CheckBoxStyle ComboBoxStyle ComboButtonStyle EditableTextStyle
    EditableTextBoxStyle ProgressBarStyle ScrollBarStyle ScrollBoxStyle SliderStyle TableRowStyle"""

# An object stores these on some saves and not on others, and means the same.
_STORED_AT_WILL = {
    "RichCurve|SimpleCurve|RealCurve": """DefaultValue=3.40282347e+38 PreInfinityExtrap=RCCE_Constant
        PostInfinityExtrap=RCCE_Constant""",
    "BodyInstance": "MaxAngularVelocity=3599.9998",
    "ActorComponentTickFunction": "EndTickGroup=TG_PostPhysics",
    "AnimSequence": """CompressionScheme=None TargetFrameRate=(Numerator=30)
        BoneCompressionSettings=/Engine/Animation/DefaultAnimBoneCompressionSettings
        CurveCompressionSettings=/Engine/Animation/DefaultAnimCurveCompressionSettings
        VariableFrameStrippingSettings=/Engine/Animation/DefaultVariableFrameStrippingSettings""",
    "*WorldSettings|World": "DefaultPhysicsVolume=None",
    "AnimGraphNode_LinkedAnimLayer|AnimNode_LinkedAnimLayer": 'LayerGroup="None"',
}

# The engine's structs, with the members whose default is not zero or empty. In an array, a map or a table's row Unreal
# stores every member, so each release that adds one would change them all.
_STRUCT_DEFAULTS = {
    "Transform": "Rotation=(X=0,Y=0,Z=0,W=1) Scale3D=(X=1,Y=1,Z=1)",
    "|".join(["Margin", "Box2D", "Box2f", "SlateSound", *_STYLES.split()]): "",
    "SlateColor": "SpecifiedColor=(R=1,G=0,B=1,A=1) ColorUseRule=UseColor_Specified",
    "SlateBrush": f"""ImageSize=(X=32,Y=32) TintColor={_WHITE} DrawAs=Image Tiling=NoTile Mirroring=NoMirror
        ImageType=NoImage""",
    "SlateBrushOutlineSettings": "Color=(SpecifiedColor=(R=0,G=0,B=0,A=0)) RoundingType=HalfHeightRadius",
    "SlateFontInfo": "MonospacedWidth=1",
    "FontOutlineSettings": "OutlineColor=(R=0,G=0,B=0,A=1)",
    "ScalableFloat|CurveTableRowHandle|DataRegistryType|SetByCallerFloat|GameplayTagQuery|GameplayTagRequirements": "",
    "GameplayModifierInfo|GameplayEffectExecutionScopedModifierInfo": "",
    "GameplayEffectModifierMagnitude": "MagnitudeCalculationType=ScalableFloat",
    "AttributeBasedFloat": "Coefficient=(Value=1) AttributeCalculationType=AttributeMagnitude FinalChannel=Channel0",
    "CustomCalculationBasedFloat": "Coefficient=(Value=1)",
    "GameplayEffectAttributeCaptureDefinition": "AttributeSource=Source",
    "GameplayModEvaluationChannelSettings": "Channel=Channel0",
    "ActiveGameplayEffectHandle|GameplayAbilitySpecHandle": "Handle=-1",
    "EnhancedActionKeyMapping": "SettingBehavior=InheritSettingsFromAction",
    "AnimNotifyEvent": """TriggerWeightThreshold=1e-05 MontageTickType=Queued NotifyTriggerChance=1
        NotifyFilterType=NoFiltering bTriggerOnDedicatedServer=true bCanBeFilteredViaRequest=true""",
    "MVVMBlueprintViewBinding": """BindingType=OneWayToDestination OverrideExecutionMode=Immediate bEnabled=true
        bCompile=true""",
    "AnimSegment": "AnimPlayRate=1 LoopingCount=1",
    "BlendSample": "RateScale=1 bIncludeInAnalyseAll=true",
    "FloatCurve": "CurveTypeFlags=4",
    "MeshSectionInfo": "bAffectDistanceFieldLighting=true bVisibleInRayTracing=true",
    "MeshBuildSettings": "bBuildAdjacencyBuffer=true MaxLumenMeshCards=12 BuildScale3D=(X=1,Y=1,Z=1)",
    "MeshReductionSettings": """PercentTriangles=1 PercentVertices=1 PixelError=8 HardAngleThreshold=80
        SilhouetteImportance=Normal TextureImportance=Normal ShadingImportance=Normal TerminationCriterion=Triangles
        VisibilityAggressiveness=Lowest VertexColorImportance=Off MaxNumOfTriangles=4294967295
        MaxNumOfVerts=4294967295""",
    "SkeletalMeshOptimizationSettings": "MaxNumOfTrianglesPercentage=4294967295 MaxNumOfVertsPercentage=4294967295",
    "KBoxElem|KSphereElem|KSphylElem|KConvexElem|KTaperedCapsuleElem": """bContributeToMass=true
        CollisionEnabled=QueryAndPhysics""",
}


def words_for(table: dict[str, str], owner: str) -> frozenset[str]:
    """The words of each row whose key has a pattern that matches. Bars part the patterns, and `*` is any text."""
    rows = (words for patterns, words in table.items() if matches(owner, patterns.split("|")))
    return frozenset(word for words in rows for word in words.split())


def matches(owner: str, patterns: Iterable[str]) -> bool:
    if owner.endswith("_C"):  # A Blueprint's class may be called anything, and is never one of the engine's.
        patterns = [pattern for pattern in patterns if pattern == "*" or pattern.endswith("_C")]
    return any(fnmatchcase(owner, pattern) if "*" in pattern else owner == pattern for pattern in patterns)


@lru_cache(maxsize=2048)
def has_known_defaults(struct: str) -> bool:
    return any(struct in names.split("|") for names in _STRUCT_DEFAULTS)


@lru_cache(maxsize=4096)
def usual_values_of(owner: str, is_whole: bool) -> dict[str, str]:
    """As text with no spaces. Unless every member is stored, one that has the struct's default overrides something."""
    pairs = words_for(_STORED_AT_WILL, owner) | (words_for(_STRUCT_DEFAULTS, owner) if is_whole else frozenset())
    return dict(pair.split("=", 1) for pair in pairs)
