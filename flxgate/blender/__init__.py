"""The Blender add-on. It is shipped with `rooms/grid.py`, imports nothing else of flxgate, and runs on Python 3.10."""
