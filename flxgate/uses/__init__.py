"""Answers "who uses this?" for an asset, a class, a member, a gameplay tag or a table's row."""
