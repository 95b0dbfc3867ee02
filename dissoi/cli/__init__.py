"""The `dissoi` command."""
