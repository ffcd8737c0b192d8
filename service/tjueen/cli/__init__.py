"""The `tjueen` command."""
