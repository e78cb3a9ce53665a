"""Pauses, deadlines, holidays, options and an early end."""
