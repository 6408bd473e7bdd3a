"""The entry points that git, pre-commit and prek start."""
