"""The referee's routes."""
