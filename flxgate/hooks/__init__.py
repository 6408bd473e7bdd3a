"""Entry points for git hooks, and their installation."""
