"""The entry points that `.pre-commit-hooks.yaml` names."""
