"""The archive as a file. docs/archives.md is its specification, and nothing here knows a table."""
