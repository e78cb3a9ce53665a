"""The facts of a campaign, each with its effect on the state."""
