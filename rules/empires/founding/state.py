"""What the set-up leaves behind. All of it is public."""

from typing import Self

import msgspec

from rules.boards.hexes import Hex


class Empire(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An independent empire of Grush's variant, as it was at the start."""

    hexes: tuple[Hex, ...]  # the one it grew from comes first
    people: str = ""


class Founding(msgspec.Struct, kw_only=True):
    sites: tuple[Hex, ...] = ()  # fair places for capitals, enough for every realm
    empires: tuple[Empire, ...] = ()

    def known_to(self, viewer: str) -> Self:
        return self

    def people_at(self, hex: Hex) -> str:
        return next((empire.people for empire in self.empires if hex in empire.hexes), "")
