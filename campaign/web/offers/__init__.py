"""Answering the offer of a place in a running campaign."""
