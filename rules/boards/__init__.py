"""Geometry and path finding that rulesets share."""
