"""What the objects of tables, levels, materials and other assets mean, as items and graphs."""
