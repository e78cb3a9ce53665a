"""The append-only record of each campaign: events, their hash chain, and snapshots."""
