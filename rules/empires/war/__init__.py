"""Battles, sieges and prisoners."""
