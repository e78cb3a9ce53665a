"""Empires for the audit log."""

from collections.abc import Sequence
from typing import get_args

from rules.empires.chronicle.causes import Move
from rules.empires.chronicle.narrator import Turn, all_pieces
from rules.empires.state import State
from rules.kernel.chronicle import Chronicle, Narrator, Piece
from rules.kernel.events import Event


class Annals(Chronicle):
    moves = get_args(Move)

    def narrator(self, state: State, events: Sequence[Event]) -> Narrator:
        return Turn(state, events)

    def pieces(self, state: State) -> Sequence[Piece]:
        return all_pieces(state)


CHRONICLE = Annals()
