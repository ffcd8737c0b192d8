"""The `tjueen` command. `start` is its entry point, and `main` runs the subcommands."""
