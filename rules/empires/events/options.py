"""Options that change in play."""
