"""Unreal's file formats, read into one object model."""
