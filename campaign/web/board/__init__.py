"""The war room's map, and orders given on it."""
