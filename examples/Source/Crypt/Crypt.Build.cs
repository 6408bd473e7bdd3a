using UnrealBuildTool;

public class Crypt : ModuleRules
{
	public Crypt(ReadOnlyTargetRules Target) : base(Target)
	{
		PublicDependencyModuleNames.AddRange(new[] { "Core", "CoreUObject", "Engine", "ProceduralDungeon" });
	}
}
