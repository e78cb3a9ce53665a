"""A realm that joins in mid-campaign."""
