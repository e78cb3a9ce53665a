"""Annulling turns, and unlocking sheets."""
