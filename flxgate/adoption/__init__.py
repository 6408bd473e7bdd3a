"""Sets a repository up. Each step keeps what is there, and says what it changed."""
