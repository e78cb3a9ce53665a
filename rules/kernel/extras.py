"""What a ruleset may add for the site. None of it is needed to play by mail."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.kernel.languages import Phrase
from rules.kernel.report import Block, Tone


@dataclass(frozen=True)
class Option:
    """A key of the scenario that a referee may set in a form. Its type and limits are the scenario struct's."""

    key: str  # as in the TOML, with a dot for a table: "map.size"
    label: Phrase
    help: Phrase | None = None
    choices: Sequence[tuple[str, Phrase]] = ()  # names for the values of a key that has only a few
    is_main: bool = False  # shown at once, while the rest are folded away
    # Only for a key that changes nothing on the first public map. Any other draws a new map and new dice when it
    # changes, so that what one set-up shows cannot give away what another hides.
    keeps_map: bool = False
    changes_in_play: bool = False  # the ruleset's `reconfigure` takes a new value for it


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
    cost: str = ""  # what cannot be undone: the player must confirm it
    is_main: bool = False


@dataclass(frozen=True)
class Prompt:
    """How a form asks for one argument of its verb."""

    name: str  # the argument's
    label: str
    help: str = ""
    choices: tuple[tuple[str, str], ...] = ()  # canonical values, with their names; none for a number
    initial: str = ""
    is_optional: bool = False
    is_secret: bool = False  # its help and its choices are not for a blind referee, who types the answer


@dataclass(frozen=True)
class Affair:
    """Something that stands between the viewer and other seats, or that the viewer may propose to them."""

    topic: Literal["battle", "offer", "pact", "proposal"]
    id: str  # letters, digits and hyphens, the same for as long as the affair lasts
    title: str
    text: str = ""
    seats: tuple[str, ...] = ()  # the other parties
    state: str = ""  # a word or two
    tone: Tone = "plain"
    awaits_viewer: bool = False
    papers: tuple[Block, ...] = ()  # to look up, such as a battle sheet
    answers: tuple[Answer, ...] = ()
    # A verb to show as a form: the arguments that are already known, those to ask for, and the words on its button.
    verb: str = ""
    known: tuple[tuple[str, str], ...] = ()
    prompts: tuple[Prompt, ...] = ()
    action: str = ""
    engagement: str = ""  # the id of the engagement by which a battle is, or was, played as a game of its own
