"""A graph of nodes as its author sees it, whatever asset it is from, and its text."""
