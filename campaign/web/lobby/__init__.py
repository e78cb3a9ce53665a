"""Planning a campaign, inviting its players and starting it."""
