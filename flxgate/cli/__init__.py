"""The flxgate command: a module for each subcommand."""
