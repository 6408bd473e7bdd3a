"""Reads every source, through the cache and workers, and works out the exports it should have."""
