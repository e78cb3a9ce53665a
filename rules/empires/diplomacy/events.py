"""Pacts, gifts and embassies."""
