"""Which files make up each project, and how it is configured."""
