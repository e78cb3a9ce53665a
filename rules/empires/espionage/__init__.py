"""Agents, spies, assassins and saboteurs."""
