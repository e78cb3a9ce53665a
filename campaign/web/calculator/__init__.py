"""The War Machine calculator."""
