"""Seats and referees that change hands."""
