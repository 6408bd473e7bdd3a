"""The binary format of editor-saved .uasset and .umap files."""
