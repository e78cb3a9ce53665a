"""What a ruleset may add for the site. None of it is needed to play by mail."""

from dataclasses import dataclass
from typing import Literal

from rules.kernel.languages import Phrase


@dataclass(frozen=True)
class Option:
    """A key of the scenario that a referee may set in a form. Its type and limits are the scenario struct's."""

    key: str  # as in the TOML, with a dot for a table: "map.size"
    label: Phrase
    help: Phrase | None = None
    choices: tuple[tuple[str, Phrase], ...] = ()  # names for the values of a key that has only a few


@dataclass(frozen=True)
class Figure:
    """A number of the viewer's own, to be charted from turn to turn."""

    name: str  # never translated
    label: str
    value: int


@dataclass(frozen=True)
class Answer:
    """A button."""

    label: str
    line: str  # canonical


@dataclass(frozen=True)
class Affair:
    """Something that stands between the viewer and other seats: an offer, a pact, a battle to report."""

    topic: Literal["offer", "pact", "battle"]
    title: str
    text: str = ""
    seats: tuple[str, ...] = ()  # the other parties
    answers: tuple[Answer, ...] = ()
    # A verb to show as a form, and the arguments that are already known.
    verb: str = ""
    known: tuple[tuple[str, str], ...] = ()
