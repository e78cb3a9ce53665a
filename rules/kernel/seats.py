"""The sides of a game. A seat is not a person: people come and go, and the seat stays."""

import re
from collections.abc import Sequence

import msgspec

from rules.kernel.languages import _
from rules.kernel.words import clean, key

SeatId = str  # S1, S2...

# Besides a seat, a view can be made for these two.
PUBLIC = "public"
REFEREE = "referee"

MAX_NAME = 40
# These address a message, so no seat may bear them.
_RESERVED = {"ALL", "TOUS", "TOUT", "REFEREE", "ARBITRE", "PUBLIC"}
_STEMS = "Ald Brev Cor Dun Esk Fal Gar Hal Ith Jor Kel Lorn Mor Nev Ost Pell Quen Ros Sarn Tor Ulv Varn Wyr".split()  # noqa: SIM905
_ENDINGS = ("mark", "avia", "oria", "heim", "esse")


class Seat(msgspec.Struct, frozen=True):
    id: SeatId
    name: str
    is_bot: bool = False


class SeatError(ValueError):
    """The seats asked for cannot be set."""


def split_id(full: str) -> tuple[SeatId, str]:
    """Every side may have a U1, so the referee's is S2U1. This gives S2 and U1; the seat is empty if there is none."""
    seat = found[0] if (found := re.match(r"S\d+", full)) else ""
    return seat, full.removeprefix(seat)


def lay_seats(players: Sequence[str], bots: int) -> tuple[Seat, ...]:
    """Seats for the named players, in order, then for the bots under made-up names."""
    names: dict[str, str] = {}
    for name in map(clean, players):
        if not key(name) or len(name) > MAX_NAME or any(sign in name for sign in ',:;"#@<>'):
            cause = _('A seat name has 1 to {most} characters, and none of , : ; " # @ < >', most=MAX_NAME)
        elif key(name) in _RESERVED or (key(name)[0] == "S" and key(name)[1:].isdigit()):
            cause = _("That word has a meaning in orders.")
        elif key(name) in names:
            cause = _("Another seat has that name.")
        else:
            names[key(name)] = name
            continue
        raise SeatError(_("“{name}” cannot name a seat. {cause}", name=name, cause=cause))
    # The two lengths share no factor, so every stem meets every ending once.
    made_up = (_STEMS[n % len(_STEMS)] + _ENDINGS[n % len(_ENDINGS)] for n in range(len(_STEMS) * len(_ENDINGS)))
    free = [name for name in made_up if key(name) not in names]
    if not 0 <= bots <= len(free):
        raise SeatError(_("A game cannot have {bots} bots.", bots=bots))
    return tuple(Seat(f"S{n}", name, n > len(names)) for n, name in enumerate([*names.values(), *free[:bots]], 1))
