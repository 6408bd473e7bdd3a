"""A room's USD geometry, measured against its grid. All but `ownership` and `verdicts` need the `usd` extra."""
