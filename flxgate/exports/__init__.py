"""The exports that there should be, those that there are, and making them agree."""
