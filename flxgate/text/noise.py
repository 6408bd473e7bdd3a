"""What Blueprints and other assets store that means nothing to their owner: layout, caches, ids that a save renews.

Each table is keyed by the class or struct that owns the properties, since a game may give one of its own the same name.
A class's ancestors are not in the file, so a role stands for the part that an object plays, whatever its class.
"""

from functools import lru_cache

from flxgate.text.defaults import matches, words_for

# Roles. No class or struct can have such a name.
ACTOR, COMPONENT, GRAPH, GRAPH_NODE, TREE_NODE = "an actor", "a component", "a graph", "a graph node", "a tree node"
MODIFIER, WIDGET, WIDGET_ANIMATION = "an animation modifier", "a widget", "a part of a widget's animation"
ACTOR_TEMPLATE, COMPONENT_TEMPLATE = "a Blueprint's actor", "a Blueprint's component"
BLUEPRINT_NODE, ENGINE_NODE, UNTYPED = "a Blueprint's node", "a node of the engine", "a node's struct of no known type"
COMMENT_NODE, CALL_NODE, TASK_NODE, POSE_NODE = "a comment", "a call", "an async task", "an animation node"
NIAGARA_PART, NIAGARA_MODULE, CASCADE_PART = (
    "a part of a Niagara effect",
    "a Niagara module",
    "a part of a Cascade effect",
)

_NOISE = {
    "*": "ThumbnailInfo AssetImportData KeyHandlesToIndices ReplicatedPredictionKeyMap",
    f"{GRAPH_NODE}|{BLUEPRINT_NODE}": """NodePosX NodePosY NodeWidth NodeHeight NodeGuid ErrorType ErrorMsg
        bHasCompilerMessage bCommentBubbleVisible bCommentBubblePinned bCommentBubbleMakeVisible bCanRenameNode
        AdvancedPinDisplay NodeUpgradeMessage""",
    f"{GRAPH_NODE}|{COMMENT_NODE}|{ENGINE_NODE}": "CommentColor CommentDepth",
    GRAPH_NODE: "bCommentBubbleVisible_InDetailsPanel ChangeId",
    # These rows also have what a Blueprint's node tells by its title, its pins or MEMBERS.txt.
    BLUEPRINT_NODE: "NodeComment bCanResizeNode bIsIntermediateNode EnabledState bUserSetEnabledState bIsNodeEnabled",
    f"{CALL_NODE}|{ENGINE_NODE}": """FunctionReference bIsPureFunc bDefaultsToPureFunc bIsConstFunc bIsInterfaceCall
        bIsFinalFunction bIsBeadFunction NodePurityOverride bWantsEnumToExecExpansion""",
    f"{TASK_NODE}|{ENGINE_NODE}": """ProxyClass ProxyFactoryClass ProxyFactoryFunctionName ProxyActivateFunctionName
        SpawnParamPins""",
    f"{POSE_NODE}|{ENGINE_NODE}": "ShowPinForProperties CustomPinProperties",
    # The engine's own classes hold nothing of a game's, so it does not matter which of them owns a name.
    ENGINE_NODE: """VariableReference SelfContextInfo bIsPureGet CurrentVariation EventReference CustomFunctionName
        FunctionFlags bOverrideFunction bInternalEvent bIsEditable CustomGeneratedFunctionName SignatureClass
        SignatureName ExtraFlags LocalVariables bEnforceConstCorrectness DelegateReference SelectedFunctionGuid
        DelegatePropertyName DelegatePropertyDisplayName DelegateOwnerClass ComponentPropertyName MacroGraphReference
        ResolvedWildcardType bCanHaveInputs bCanHaveOutputs OutputSourceNode InputSinkNode BoundGraph
        bMadeAfterRotChange bIsPureCast PureState StructType bMadeAfterOverridePinRemoval OperationName
        NumAdditionalInputs NumInputs IndexPinType NumOptionPins Enum EnumEntries EnumFriendlyNames FunctionName
        FunctionClass bReturnByRefDesired BlueprintSubscribedTo TemplateBlueprint TemplateType TimelineGuid TextPath
        GeneratedPropertyName ResolvedPinType CachedTitle CachedNodeTitle SourceAnimBlueprint GetterClass Contexts
        InnerGraph CallFunctionPrototype EditorStateMachineGraph SaveCachedPoseNode InterfaceGuid CachedRotation
        SharedColor SharedCrossfadeIdx SharedCrossfadeGuid SharedRulesGuid""",
    f"MemberReference|{UNTYPED}": "MemberGuid",
    f"PoseLink|ComponentSpacePoseLink|{UNTYPED}": "LinkID SourceLinkID",
    f"AnimNode_LayeredBoneBlend|{UNTYPED}": "SkeletonGuid VirtualBoneGuid",
    "AnimNode_SplineIK": "CachedOffsetRotations CachedBoneReferences BoneSpline",
    "KismetUserDeclaredFunctionMetadata": "HasLatentFunctions InstanceTitleColor",
    "BPVariableDescription": "VarGuid",
    "TimelineTemplate": """TimelineGuid TrackDisplayOrder VariableName DirectionPropertyName UpdateFunctionName
        FinishedFunctionName""",
    "TTEventTrack|TTFloatTrack|TTVectorTrack|TTLinearColorTrack": """bIsExpanded bIsCurveViewSynchronized PropertyName
        FunctionName""",
    WIDGET: "bExpandedInDesigner bHiddenInDesigner bLockedInDesigner DisplayLabel",
    "MVVMBlueprintView": "CompiledBindingLibraryId",
    "NamedSlot": "SlotGuid",
    WIDGET_ANIMATION: """Signature EvaluationField EvaluationFieldGuid EvaluationFieldVersion UniqueTrackName
        DisplayName SortingOrder TrackTint SectionToKey Sections PropertyBinding PropertyName PropertyPath SectionRange
        bIsLocked ColorTint Ptrs CompiledFunctionName WeakEndpoint GraphGuid NodeGuid""",
    GRAPH: "Nodes GraphGuid Schema bAllowDeletion ModCounter ChangeId",
    "*DataTable": "RowStructName RowStructPathName",
    "UserDefinedEnum": "UniqueNameIndex",
    "UserDefinedStruct": "Guid",
    "UserDefinedStructEditorData": "UniqueNameId",
    "BehaviorTree": "LastEditedDocuments BTGraph",
    TREE_NODE: "TreeAsset ParentNode CachedDescription VerNum bStopOnOverlapNeedsUpdate",
    "BTDecorator_Blackboard": "OperationType",
    "BlackboardData": "ParentKeys",
    "BlackboardKeyType_*": "bIsEnumNameValid",
    "EnvQuery": "EdGraph QueryName",
    "EnvQueryTest*": "TestOrder",
    "Material|MaterialFunction*|*MaterialInstance*|Material*EditorOnlyData|MaterialParameterCollection": """
        StateId LightingGuid ParameterStateId CachedExpressionData TextureStreamingData TextureStreamingDataVersion
        ParameterOverviewExpansion ReferencedTextureGuids CachedReferencedTextures ReferencedTextures PreviewMesh
        EditorX EditorY EditorPitch EditorYaw MaterialFunctionInfos MaterialParameterCollectionInfos
        ExpressionTextureReferences DependentFunctionExpressionCandidates CombinedInputTypes CombinedOutputTypes
        bHasStaticPermutationResource bCanMaskedBeAssumedOpaque ShadingModels UsedShadingModels PreviewMaterial
        CachedQualityLevelsUsed CachedLayerParameters bSavedCachedExpressionData bSavedCachedData
        bIncludedInBaseGame PropertyConnectedMask""",
    "MaterialExpression*": """MaterialExpressionEditorX MaterialExpressionEditorY MaterialExpressionGuid ExpressionGUID
        Material Function GraphNode SubgraphExpression bCollapsed bLastPreviewed bRealtimePreview bNeedToUpdatePreview
        bCommentBubbleVisible bIsParameterExpression bShowOutputNameOnPin bShowMaskColorsOnPin bHidePreviewWindow
        MenuCategories Outputs Id VariableGuid DeclarationGuid NodeColor ParameterId BorderColor
        FunctionParameterInfo ShowCode""",
    "*ParameterValue|Static*Parameter": "ExpressionGUID",
    "Texture*|LightMapTexture2D|ShadowMapTexture2D|VolumeTexture|CurveLinearColorAtlas": "LightingGuid",
    "StaticMesh|SkeletalMesh": "EditorCameraPosition MeshEditorDataObject DefaultEditorCameraLocation",
    "StaticMesh": "LightmapUVDensity",
    "StaticMeshSourceModel": """StaticMeshDescriptionBulkData CacheMeshDescriptionTrianglesCount
        CacheMeshDescriptionVerticesCount""",
    "SkeletalMeshSamplingInfo": "BuiltData",
    "TextureSource": "CompressionFormat bPNGCompressed bGuidIsHash BlockDataOffsets LayerColorInfo_LockProtected",
    "StaticMaterial|SkeletalMaterial": "UVChannelData",
    "KConvexElem": "IndexData ElemBox",
    "Skeleton|PhysicsAsset": "PreviewSkeletalMesh",
    "AnimSequence|AnimMontage|AnimComposite|*BlendSpace*|PoseAsset": """PreviewSkeletalMesh PreviewBasePose
        PreviewPoseAsset""",
    "AnimMontage|AnimComposite": """RawDataGuid DataModel DataModelInterface BranchingPointMarkers
        BranchingPointStateNotifyIndices CommonTargetFrameRate""",
    "AnimSequence": "RawDataGuid NumFrames NumberOfKeys SamplingFrameRate AnimationTrackNames TrackToSkeletonMapTable",
    "AnimDataModel": "CurveData NumberOfKeys bPopulated",
    "BoneAnimationTrack": "BoneTreeIndex",
    "AnimationModifiersAssetUserData": "AppliedModifiers",
    MODIFIER: "RevisionGuid AppliedGuid PreviouslyAppliedModifier StoredNativeRevision",
    "PoseAsset": "SourceAnimationRawDataGUID",
    "AnimSegment": "CachedPlayLength",
    "AnimNotifyEvent|CompositeSection": """LinkedMontage LinkedSequence SegmentIndex CachedLinkMethod EndLink Guid
        TriggerTimeOffset EndTriggerTimeOffset NotifyColor DisplayTime bConvertedFromBranchingPoint""",
    "AnimNotifyTrack": "TrackColor",
    "AnimSyncMarker": "Guid",
    "FloatCurve|TransformCurve|VectorCurve": "Color LastObservedName",
    "*BlendSpace*": "GridSamples BlendSpaceData DimensionIndices AnimLength SampleIndexWithMarkers",
    "BlendSample": "bIsValid bSnapToGrid",
    "MovieScene*|LevelSequence|AnimationSequencerDataModel": "Signature",
    "MovieScene": "EditorData",
    "SoundCue": "SoundCueGraph Duration MaxDistance bHasDelayNode bHasConcatenatorNode bHasPlayWhenSilent",
    "SoundNode*": "GraphNode",
    "SoundWave": "CompressedDataGuid",
    "World": "EditorViews",
    "RandomStream": "Seed",
    "Level": """Model ModelComponents LevelScriptBlueprint LevelScriptActor WorldSettings LevelBuildDataId
        NavListStart NavListEnd StaticNavigableGeometry StreamingTextureGuids StreamingTextures ActorFolders
        bTextureStreamingRotationChanged LightmapTotalSize ShadowmapTotalSize NumTextureStreamingUnbuiltComponents
        NumTextureStreamingDirtyResources PackedTextureStreamingQualityLevelFeatureLevel bGeometryDirtyForLighting
        MapBuildData WorldDataLayers NavDataChunks TextureStreamingResourceGuids""",
    "*WorldSettings": "BookmarkArray BookMarks LastBookmarkClass",
    f"{ACTOR}|{ACTOR_TEMPLATE}": "ActorGuid RootComponent bHiddenEdTemporary",
    ACTOR_TEMPLATE: "ActorLabel",
    ACTOR: """ActorInstanceGuid BlueprintCreatedComponents InstanceComponents bHiddenEd bHiddenEdLayer bHiddenEdLevel
        bInManipulation bIsEditorPreviewActor SpriteScale PivotOffset bLockLocation SavedSelections""",
    f"{COMPONENT}|{COMPONENT_TEMPLATE}": """UCSSerializationIndex UCSModifiedProperties bNetAddressable CreationMethod
        AttachChildren bComponentToWorldUpdated bVisualizeComponent StaticMeshImportVersion StaticMeshDerivedDataKey
        VisibilityId CachedMaxDrawDistance StreamingTextureData MaterialStreamingRelativeBoxes IrrelevantLights
        LightGuid OriginalLightGuid MapBuildDataId PreviewShadowMapChannel bStaticLightingBuiltGUID BrushBodySetup
        ShapeBodySetup SortedInstances InstanceReorderTable NumBuiltInstances BuiltInstanceBounds
        CacheMeshExtendedBounds OcclusionLayerNumNodes InstanceCountToRender CachedMeshDataGuid
        bIsValidTextureStreamingBuiltData""",
    COMPONENT_TEMPLATE: "AttachParent",
    COMPONENT: "InstancingRandomSeed ChildActorName bSelectable bHasPerInstanceHitProxies",
    "*StaticMeshComponent|*StaticMeshComponent_C": "LODData",
    "*AbilitySystemComponent": """ActivatableAbilities ActiveGameplayCues MinimalReplicationGameplayCues
        SpawnedAttributes""",
    "*MovementComponent": "WalkableFloorZ",
    "WidgetComponent": "bRedrawRequested CurrentDrawSize",
    "TimelineComponent": "TheTimeline",
    "Brush|NavMeshBoundsVolume": "bHidden bNotForClientOrServer bActorEnableCollision SpawnCollisionHandlingMethod",
    "MetaSound*": """Graph AssetClassID RegistryVersionMajor RegistryVersionMinor RegistryInputTypes RegistryOutputTypes
        ReferencedAssetClassKeys ReferencedAssetClassObjects""",
    "BrushComponent": "Brush",
    "SplineCurves": "ReparamTable Version",
    "SplineMeshComponent": "BodySetup",
    "PCGComponent": "GeneratedResources LastGeneratedBounds",
    "CubeBuilder|ConeBuilder|CylinderBuilder|SheetBuilder|*StairBuilder|TetrahedronBuilder": "Vertices Polys Layer",
    "Landscape*Component": """StateId PhysicalMaterialHash MaterialInstances MobileMaterialInterfaces
        MobileCombinationMaterialInstances MobileWeightmapTextures LODIndexToMaterialIndex LODStreamingProxy
        HeightfieldGuid BakedTextureMaterialGuid MobileDataSourceHash CookedPhysicalMaterials MipToMipMaxDeltas
        LastSavedPhysicalMaterialHash SplineHash LayerUpdateFlagPerMode CachedLocalBox CollisionComponent
        CollisionComponentRef RenderComponent RenderComponentRef MaterialPerLOD""",
    "RecastNavMesh": "DataVersion NavDataConfig SupportedAreas",
    "Niagara*": "ChangeId CachedScriptVM CachedScriptVMId LastReportedVMId ThumbnailImage SystemCompiledData",
    NIAGARA_PART: """ChangeId MergeId CachedChangeId CachedChangeIdHash ParameterDefinitionsSubscriptions ForceRebuildId
        DebugName LastBuiltTraversalDataChangeId LastBuiltScriptVersionId bHasValidLastBuiltScriptVersionId
        CachedUsageInfo LastGeneratedVMId CachedScriptVM CachedScriptVMId CachedDefaultDataInterfaces
        CachedParameterCollectionReferences ResolvedDataInterfaces ResolvedUObjects ResolvedDIBindings
        ScriptExecutionParamStore ScriptExecutionBoundParameters SystemCompiledData EmitterCompiledData SystemStateData
        bSystemStateFastPathEnabled ScriptRuntimeCompiledDataForEditor ParameterGuidMapping RendererBindings
        RendererBindingsExternalObjects SharedEventGeneratorIds OuterEmitterVersion ExposedVersion ShaderLUT LUTMinTime
        LUTMaxTime LUTInvTimeRange LUTNumSamplesMinusOne ExposedTexture bBindingExistsOnSource bIsCachedParticleValue
        DataSetVariable DataSetName CachedDisplayName ParamMapVariable UniqueEmitterName OverviewGraphViewSettings
        AssetViewportSettings StackEntryKeyToExpandedMap StackEntryKeyToExpandedOverviewMap DismissedStackIssueIds
        PlaybackRangeMin PlaybackRangeMax Identity ThumbnailImage MessageStore MessageKeyToMessageMap
        VersionedParentAtLastMerge ParentAtLastMerge ParentScratchPads ParentScratchPadScripts""",
    # This row also has what a module tells in other words.
    NIAGARA_MODULE: """FunctionScript FunctionDisplayName EnabledState bUserSetEnabledState CachedChangeId Signature
        BoundPinNames AssignmentTargets AssignmentDefaultValues SelectedScriptVersion PreviousScriptVersion
        InvalidScriptVersionReference FunctionScriptAssetObjectPath MessageKeyToMessageMap MessageStore
        PinPendingRename""",
    CASCADE_PART: """CurveEdSetup ThumbnailImage ThumbnailImageOutOfDate ThumbnailAngle ThumbnailDistance
        PreviewComponent bShouldResetPeakCounts SoloTracking EmitterEditorColor ModuleEditorColor bCollapsed bIsSoloing
        LODValidity PeakActiveParticles ConvertedModules bBakedDataSuccesfully bIsDirty b3DDrawMode""",
}

# What the compiler puts among the class defaults, such as a copy of each animation node, by the Blueprint's class.
_COMPILED = {
    "*": "UberGraphFrame UberGraphFrame_* K2Node_*",
    "*AnimBlueprint": "AnimBlueprintExtension_* *AnimGraphNode_* __*",
    "*WidgetBlueprint": "bHasScriptImplemented* DesignSizeMode DesignTimeSize",
    "*LevelScriptBlueprint": "*_RefProperty",
}

_BULKY = {
    "KConvexElem": "VertexData",
    "AnimSequence": "DataModel DataModelInterface RetargetSourceAssetReferencePose",
    "PoseAsset": "RetargetSourceAssetReferencePose",
    "PoseDataContainer": "Tracks TrackMap TrackBoneIndices TrackPoseInfluenceIndices",
    "*WorldSettings": "HierarchicalLODSetup",
    "PoseData": "LocalSpacePose SourceLocalSpacePose TrackToBufferIndex",
    "PaperSprite": "BakedRenderData",
    "Font": "Characters",
}

_UNSEEN_CLASSES = """MetaData *ThumbnailInfo* *ImportData BookMark BookMark2D NavCollision ModelComponent
    SkeletalMeshEditorData MaterialGraph* MetasoundEditorGraph* LandscapeMaterialInstanceConstant ObjectRedirector
    MaterialInstanceDynamic LandscapeTextureHash *MeshDescriptionBulkData"""

# After their properties these store only links, ids and caches.
_DERIVED_CLASS_DATA = """Material MaterialInstance* LandscapeMaterialInstance* Material*EditorOnlyData Texture*
    *MapTexture2D World AnimMontage AnimComposite *BlendSpace* SoundCue SoundNode* BodySetup SkeletalBodySetup
    Landscape*Component CurveLinearColorAtlas SoundWave StaticMesh"""


@lru_cache(maxsize=4096)
def noise_of(*owners: str) -> frozenset[str]:
    """The properties to leave out of something that is all of these: a class or a struct, and its roles."""
    return words_for(_NOISE, owners[0]) if len(owners) == 1 else frozenset().union(*map(noise_of, owners))


@lru_cache(maxsize=4096)
def is_compiled_default(kind: str, name: str) -> bool:
    return matches(name, words_for(_COMPILED, kind))


@lru_cache(maxsize=2048)
def bulky_of(owner: str) -> frozenset[str]:
    """Properties of so many numbers that only their hash is written."""
    return words_for(_BULKY, owner)


@lru_cache(maxsize=2048)
def is_unseen(class_name: str) -> bool:
    """Whether objects of the class are only the editor's, or are built from others."""
    return matches(class_name, _UNSEEN_CLASSES.split())


@lru_cache(maxsize=2048)
def has_derived_class_data(class_name: str) -> bool:
    return matches(class_name, _DERIVED_CLASS_DATA.split())
