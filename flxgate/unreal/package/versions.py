"""The versions at which the package format changed, under the engine's own names.

A package records several version numbers, and has a change if the number concerned is at least the one here. Each name
is a prefix that says which number that is, then the engine's spelling. They are plain integers, not enums, because
they are compared for every pin and property.
"""

# `Versions.ue4`: EUnrealEngineObjectUE4Version
VER_UE4_OLDEST_LOADABLE_PACKAGE = 214
VER_UE4_ENGINE_VERSION_OBJECT = 336
VER_UE4_LOAD_FOR_EDITOR_GAME = 365
VER_UE4_ADD_STRING_ASSET_REFERENCES_MAP = 384
VER_UE4_STRUCT_GUID_IN_PROPERTY_TAG = 441
VER_UE4_PACKAGE_SUMMARY_HAS_COMPATIBLE_ENGINE_VERSION = 444
VER_UE4_SERIALIZE_TEXT_IN_PACKAGES = 459
VER_UE4_COOKED_ASSETS_IN_EDITOR_SUPPORT = 485
VER_UE4_INNER_ARRAY_TAG_INFO = 500
VER_UE4_PROPERTY_GUID_IN_PROPERTY_TAG = 503
VER_UE4_NAME_HASHES_SERIALIZED = 504
VER_UE4_PRELOAD_DEPENDENCIES_IN_COOKED_EXPORTS = 507
VER_UE4_TemplateIndex_IN_COOKED_EXPORTS = 508
VER_UE4_ADDED_SEARCHABLE_NAMES = 510
VER_UE4_64BIT_EXPORTMAP_SERIALSIZES = 511
VER_UE4_ADDED_SWEEP_WHILE_WALKING_FLAG = 513
VER_UE4_ADDED_SOFT_OBJECT_PATH = 514
VER_UE4_ADDED_PACKAGE_SUMMARY_LOCALIZATION_ID = 516
VER_UE4_ADDED_PACKAGE_OWNER = 518
VER_UE4_NON_OUTER_PACKAGE_IMPORT = 520
VER_UE4_ASSETREGISTRY_DEPENDENCYFLAGS = 521
VER_UE4_CORRECT_LICENSEE_FLAG = 522

# `Versions.ue5`: EUnrealEngineObjectUE5Version
UE5_INITIAL_VERSION = 1000
UE5_PAYLOAD_TOC = 1002
UE5_OPTIONAL_RESOURCES = 1003
UE5_LARGE_WORLD_COORDINATES = 1004
UE5_REMOVE_OBJECT_EXPORT_PACKAGE_GUID = 1005
UE5_TRACK_OBJECT_EXPORT_IS_INHERITED = 1006
UE5_FSOFTOBJECTPATH_REMOVE_ASSET_PATH_FNAMES = 1007
UE5_ADD_SOFTOBJECTPATH_LIST = 1008
UE5_SCRIPT_SERIALIZATION_OFFSET = 1010
UE5_PROPERTY_TAG_EXTENSION_AND_OVERRIDABLE_SERIALIZATION = 1011
UE5_PROPERTY_TAG_COMPLETE_TYPE_NAME = 1012
UE5_METADATA_SERIALIZATION_OFFSET = 1014
UE5_VERSE_CELLS = 1015
UE5_PACKAGE_SAVED_HASH = 1016
UE5_IMPORT_TYPE_HIERARCHIES = 1018

# FCoreObjectVersion
CORE_FProperties = 4

# `Versions.framework`: FFrameworkObjectVersion
FRAMEWORK_EdGraphPinContainerType = 26
FRAMEWORK_PinsStoreFName = 31

# `Versions.blueprints`: FBlueprintsObjectVersion
BLUEPRINTS_EdGraphPinOptimized = 4
BLUEPRINTS_AdvancedContainerSupport = 6

# `Versions.release`: FReleaseObjectVersion
RELEASE_FFieldPathOwnerSerialization = 30
RELEASE_PinTypeIncludesUObjectWrapperFlag = 32

# `Versions.editor`: FEditorObjectVersion
EDITOR_AddedAlwaysSignNumberFormattingOption = 21
EDITOR_CultureInvariantTextSerializationKeyStability = 32

# `Versions.ue5_main`: FUE5MainStreamObjectVersion
UE5_MAIN_EdGraphPinSourceIndex = 50

# `Versions.ue5_release`: FUE5ReleaseStreamObjectVersion
UE5_RELEASE_TextFormatArgumentData64bitSupport = 12
UE5_RELEASE_SerializeFloatPinDefaultValuesAsSinglePrecision = 36

# `Versions.fortnite`: FFortniteMainBranchObjectVersion, which every game's packages carry
FORTNITE_ShrinkCurveTableSize = 23
FORTNITE_FFieldPathOwnerSerialization = 33
FORTNITE_SerializeFloatChannelShowCurve = 53
FORTNITE_MaterialInputUsesLinearColor = 171
FORTNITE_SoftObjectPathUtf8SubPaths = 192
FORTNITE_AddDevNotesToFText = 260

# LegacyFileVersion, the layout of the summary itself. It counts down, so a package has a change if its number is at
# most the one here. The engine gives these no names.
LEGACY_CUSTOM_VERSIONS_BY_ENUM = -2
LEGACY_CUSTOM_VERSIONS_BY_GUID = -3
LEGACY_WITHOUT_UE3_VERSION = -4  # This one alone: the next brought the field back.
LEGACY_CUSTOM_VERSIONS_WITHOUT_NAMES = -6
LEGACY_WITHOUT_TEXTURE_ALLOCATIONS = -7
LEGACY_WITH_UE5_VERSION = -8
