"""A web form for any verb of any ruleset."""
