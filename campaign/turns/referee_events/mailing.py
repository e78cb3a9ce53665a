"""Held mail, and reports sent again."""
