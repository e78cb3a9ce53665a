"""Empires for the audit log."""

from collections.abc import Sequence
from typing import get_args

from rules.empires.chronicle.causes import Move
from rules.empires.chronicle.narrator import Turn, all_pieces
from rules.empires.overrides.ids import split_id
from rules.empires.state import State
from rules.kernel.chronicle import Chronicle, Narrator, Piece
from rules.kernel.events import Event


class Annals(Chronicle):
    moves = get_args(Move)

    def narrator(self, state: State, events: Sequence[Event]) -> Narrator:
        return Turn(state, events)

    def pieces(self, state: State) -> Sequence[Piece]:
        return all_pieces(state)

    def marks(self, piece: Piece) -> Sequence[str]:
        return split_id(piece.id)


CHRONICLE = Annals()
