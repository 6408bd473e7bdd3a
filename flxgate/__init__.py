"""A pre-commit and CI gate for Unreal Engine repositories."""

__version__ = "0.3.0"
