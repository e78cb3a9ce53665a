"""The referee's verbs."""
