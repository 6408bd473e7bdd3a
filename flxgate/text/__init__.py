"""How names and values are written in an export."""
