"""The `tjueen` command. `start` is its entry point, `main` picks the command, and each command has a module."""
