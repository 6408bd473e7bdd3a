"""T3D, the text that the editor exports and puts on the clipboard."""
