"""Linked battles: an engagement of one campaign, the parent, played as a campaign of its own, the child."""
