"""Whole campaigns: checking them, moving them, and keeping them safe."""
