"""A campaign's front page, and the spectators' page."""
