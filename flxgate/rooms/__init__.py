"""ProceduralDungeon rooms: their data, JSON and geometry."""
