"""Missed turns, and the caretaker that minds a seat until its holder is back. Callers hold the campaign lock."""

from campaign.roster.models import Seat
from campaign.turns.models import Opening


def count_absences(closed: Opening) -> None:
    pass


def welcome_back(opening: Opening, seat: Seat) -> None:
    pass
