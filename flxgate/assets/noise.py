"""What assets store that means nothing to their owner: the editor's view, caches, and ids that a save renews.

Each table is keyed by the class or struct that owns the properties, as a pattern in which `*` is any text. A class's
ancestors are not in the file, so a role stands for the part that an object plays, whatever its class.
"""

from functools import lru_cache

from flxgate.text.defaults import matches, words_for

# Roles. No class or struct can have such a name.
ACTOR, COMPONENT, GRAPH, GRAPH_NODE, TREE_NODE = "an actor", "a component", "a graph", "a graph node", "a tree node"
MODIFIER = "an animation modifier"

_NOISE = {
    "*": "ThumbnailInfo AssetImportData",
    GRAPH_NODE: """NodePosX NodePosY NodeWidth NodeHeight NodeGuid ErrorType ErrorMsg bHasCompilerMessage
        bCommentBubbleVisible bCommentBubblePinned bCommentBubbleMakeVisible bCanRenameNode AdvancedPinDisplay
        CommentColor CommentDepth bCommentBubbleVisible_InDetailsPanel NodeUpgradeMessage ChangeId""",
    GRAPH: "Nodes GraphGuid Schema bAllowDeletion ModCounter ChangeId",
    "*DataTable": "RowStructName RowStructPathName",
    "UserDefinedEnum": "UniqueNameIndex",
    "UserDefinedStruct": "Guid",
    "UserDefinedStructEditorData": "UniqueNameId",
    "RichCurve|SimpleCurve|RealCurve": "KeyHandlesToIndices",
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
    "Level": """Model ModelComponents LevelScriptBlueprint LevelScriptActor WorldSettings LevelBuildDataId
        NavListStart NavListEnd StaticNavigableGeometry StreamingTextureGuids StreamingTextures ActorFolders
        bTextureStreamingRotationChanged LightmapTotalSize ShadowmapTotalSize NumTextureStreamingUnbuiltComponents
        NumTextureStreamingDirtyResources PackedTextureStreamingQualityLevelFeatureLevel bGeometryDirtyForLighting
        WorldDataLayers NavDataChunks TextureStreamingResourceGuids""",
    "*WorldSettings": "BookmarkArray BookMarks LastBookmarkClass",
    ACTOR: """ActorGuid ActorInstanceGuid BlueprintCreatedComponents InstanceComponents RootComponent
        bHiddenEdTemporary bHiddenEd bHiddenEdLayer bHiddenEdLevel bInManipulation bIsEditorPreviewActor
        SpriteScale PivotOffset bLockLocation SavedSelections""",
    COMPONENT: """UCSSerializationIndex UCSModifiedProperties bNetAddressable CreationMethod AttachChildren
        bComponentToWorldUpdated bVisualizeComponent StaticMeshImportVersion StaticMeshDerivedDataKey VisibilityId
        CachedMaxDrawDistance StreamingTextureData MaterialStreamingRelativeBoxes IrrelevantLights LightGuid
        OriginalLightGuid MapBuildDataId PreviewShadowMapChannel bStaticLightingBuiltGUID BrushBodySetup ShapeBodySetup
        InstancingRandomSeed SortedInstances InstanceReorderTable NumBuiltInstances BuiltInstanceBounds
        CacheMeshExtendedBounds OcclusionLayerNumNodes InstanceCountToRender ChildActorName bSelectable
        bHasPerInstanceHitProxies CachedMeshDataGuid bIsValidTextureStreamingBuiltData""",
    "*AbilitySystemComponent": """ReplicatedPredictionKeyMap ActivatableAbilities ActiveGameplayCues
        MinimalReplicationGameplayCues SpawnedAttributes""",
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


@lru_cache(maxsize=2048)
def noise_of(owner: str) -> frozenset[str]:
    return words_for(_NOISE, owner)


def is_noise(owner: str, name: str) -> bool:
    return name in noise_of(owner)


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
