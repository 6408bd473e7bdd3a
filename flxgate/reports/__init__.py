"""Findings, shown to people and to CI."""
