"""The scenario workshop."""
