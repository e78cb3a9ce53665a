"""The referee's console."""
