"""The scenarios that a host can choose from, and the options that they leave open."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import msgspec

from campaign.lobby.shipped import scenario_files
from campaign.turns.words import value_in_words
from rules.kernel.extras import Option
from rules.kernel.game import AnyRuleset, Game
from rules.kernel.scenarios import TOO_LARGE, Loaded, ScenarioError, parse_scenario
from rules.kernel.seats import lay_seats
from rules.kernel.tomlfiles import decode, line_of, read_text
from rules.kernel.words import clean

USUAL_SEATS = 4

_type_info: Callable[[type], msgspec.inspect.Type] = lru_cache(msgspec.inspect.type_info)


@dataclass(frozen=True)
class Card:
    title: str
    game: str
    summary: str
    credit: str
    seats: range

    @property
    def least(self) -> int:
        return self.seats[0]

    @property
    def most(self) -> int:
        return self.seats[-1]


def shipped() -> dict[str, str]:
    """Their texts, by name. One that bears its game's name is the plainest, and comes before the others."""
    texts = {name: read_text(path, TOO_LARGE) for name, path in scenario_files().items()}
    games = {name: original(text).ruleset.name for name, text in texts.items()}
    return {name: texts[name] for name in sorted(texts, key=lambda name: (games[name], name != games[name]))}


@lru_cache(maxsize=32)
def original(source: str) -> Loaded:
    return parse_scenario(source)


def game_title(ruleset: AnyRuleset) -> str:
    return ruleset.title() if ruleset.title else ruleset.name


def card_of(loaded: Loaded) -> Card:
    ruleset, blurb = loaded.ruleset, loaded.blurb
    return Card(
        title=clean(blurb.title or str(getattr(loaded.scenario, "title", "")))[:80] or game_title(ruleset),
        game=game_title(ruleset),
        summary=clean(blurb.summary)[:300] or (ruleset.summary() if ruleset.summary else ""),
        credit=clean(blurb.credit)[:300],
        seats=ruleset.seat_counts(loaded.scenario),
    )


def usual_seats(loaded: Loaded) -> int:
    return min(loaded.ruleset.seat_counts(loaded.scenario), key=lambda count: abs(count - USUAL_SEATS))


def read_upload(raw: bytes) -> str:
    """The text of a good scenario. Raises ScenarioError, which names the line if there is one."""
    text = decode(raw, TOO_LARGE)
    try:
        loaded = parse_scenario(text)
        # A drawn map is only read when the game is set up.
        seats = lay_seats([], loaded.ruleset.seat_counts(loaded.scenario)[0])
        Game(loaded.ruleset, b"trial").start(loaded.scenario, seats)
    except ScenarioError as error:
        raise with_line(error, text) from None
    return text


def with_line(error: ScenarioError, text: str) -> ScenarioError:
    return ScenarioError(error.key, error.cause, line=error.line or line_of(text, error.key))


def type_of(loaded: Loaded, option: Option) -> msgspec.inspect.Type:
    """For a key that may be left out, the type of its value when it is there."""
    return _follow(loaded, option)[0]


def value_of(loaded: Loaded, option: Option) -> Any:
    return _follow(loaded, option)[1]


def differs(loaded: Loaded, option: Option, value: object) -> bool:
    """`value` is as a form gives it."""
    return bool(value_of(loaded, option) != (tuple(value) if isinstance(value, list) else value))


def _follow(loaded: Loaded, option: Option) -> tuple[msgspec.inspect.Type, Any]:
    kind: Any = _type_info(type(loaded.scenario))
    value = loaded.scenario
    for part in option.key.split("."):
        field = next(field for field in kind.fields if field.encode_name == part)
        kind, value = field.type, getattr(value, field.name, None)
        if isinstance(kind, msgspec.inspect.UnionType):
            kind = kind.types[0]
    return kind, value


def options_in_words(loaded: Loaded) -> Iterator[tuple[Option, str]]:
    """Those that have a value."""
    for option in loaded.ruleset.options:
        if words := value_in_words(option, value_of(loaded, option)):
            yield option, words
