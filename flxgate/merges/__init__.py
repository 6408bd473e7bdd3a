"""The work that a merge, or any other change, has dropped."""
