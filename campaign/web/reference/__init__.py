"""Rulebooks and order help."""
