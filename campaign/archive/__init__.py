"""Checking a whole campaign."""
