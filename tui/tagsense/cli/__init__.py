"""The `tagsense` command."""
