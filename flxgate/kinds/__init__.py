"""The kinds of asset. Each says how it is recognised, where it is exported, and how it is written and compared."""
