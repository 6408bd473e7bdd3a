"""Who refers to what, and whether it is still there: two tables, and the resolver that sets one against the other."""
