"""The pages of `diff`, `conflicts` and `show`: graphs, levels, tables and rooms, laid out for the templates."""
