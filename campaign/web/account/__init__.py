"""Signing in, the home page, settings and the calendar feed."""
