"""A file for each rule."""
