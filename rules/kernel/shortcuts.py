"""Whole orders that a game offers for what was tapped on its map, so that the usual ones take one more tap."""

from dataclasses import dataclass

TAPPED = "{point}"  # in a line, stands for the point of an open table that is tapped next
TAPPED_AREA = "{area}"  # the same, for an area that is not lit


@dataclass(frozen=True)
class Shortcut:
    """A button, a place to tap, or both. It is checked like any other order."""

    line: str  # canonical
    label: str = ""  # of its button, if it has one
    note: str = ""  # smaller, beside the label: a price, the odds; with no label, what the lit places are for
    area: str = ""  # it is lit, and a tap on it gives the order
    token: str = ""  # the same, for a piece on an open table

    @property
    def takes_any_place(self) -> bool:
        """Its label and note are then a prompt, and no button."""
        return TAPPED in self.line or TAPPED_AREA in self.line
