"""The audit log: the journal in words, for referees."""
