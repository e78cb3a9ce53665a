"""The order language as data. Parser, help, template and order reference are all made from these."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

import msgspec

from rules.kernel.languages import Phrase, lazy, spoken
from rules.kernel.words import key


class Word:
    """A keyword. Either language is read; the English one is stored."""

    def __init__(self, en: str, fr: str = "", *also: str) -> None:
        self.en, self.fr = en, fr or en
        self.keys = tuple(dict.fromkeys(key(spelling) for spelling in (self.en, self.fr, *also)))
        self.phrases = tuple(key(spelling) for spelling in also if " " in spelling)

    def __str__(self) -> str:
        return self.fr if spoken() == "fr" else self.en


class Choice:
    """One keyword out of several. With `are_signs`, the first two mean plus and minus, before a number."""

    def __init__(
        self,
        *words: Word,
        noun: Phrase | None = None,
        are_signs: bool = False,
        note: Callable[[str], str] = lambda word: "",  # by its English word, for whoever picks one: a price
    ) -> None:
        self.words, self.noun, self.are_signs, self.note = words, noun, are_signs, note
        self.by_key = {spelling: word for word in words for spelling in word.keys}


@dataclass(frozen=True)
class Thing:
    """Something in the game, given by id or by name. The ruleset's `things` lists those that a seat may name."""

    kind: str
    pattern: str  # of an id
    noun: Phrase
    unknown: Phrase  # why an {id} of the right shape is refused; the same words whether hidden or absent
    is_own: bool = False  # the seat's own pieces: prose that mentions one may be an order gone wrong
    by_first_name: bool = False  # the first word of its name is enough
    by_name: bool = False  # shown to players by its name
    is_point: bool = False  # any "x,y" of an open table, which `things` does not list


@dataclass(frozen=True)
class Number:
    least: int = 0
    most: int = 1_000_000


@dataclass(frozen=True)
class Name:
    """A name of the player's choosing. Without quotes it runs to the end of the line, or else to the next number."""

    longest: int = 40
    ends_line: bool = True


Kind = Choice | Thing | Number | Name


class Param:
    """One argument. With a `label` (UNDER 900) or as a `flag` (BREAK) it is optional, and may come in any order."""

    def __init__(
        self,
        name: str,
        *kinds: Kind,
        label: Word | None = None,
        flag: bool = False,
        optional: bool = False,
        many: bool = False,  # a list
        each: bool = False,  # a list that makes one order for each of its items
        title: Phrase | None = None,  # of its field in a form; with none, its label or its kinds' nouns
        fillers: tuple[str, ...] = (),  # more words to skip before each of its values: "or", in a list of fallbacks
        last_after: tuple[str, ...] = (),  # words that let a first argument come last: "attack Ash with U1"
    ) -> None:
        self.name, self.kinds, self.label, self.title = name, kinds, label, title
        self.floats = flag or label is not None
        self.optional = optional or self.floats
        self.many, self.each = many or each, each
        self.fillers = frozenset(map(key, fillers))
        self.last_after = frozenset(map(key, last_after))


Form = tuple[Param, ...]


@dataclass(frozen=True, eq=False)
class Verb:
    word: Word
    forms: tuple[Form, ...]
    help: Phrase
    examples: tuple[str, ...] = ()  # canonical
    # What a line fills on the sheet: a name, then the arguments that tell one slot from another.
    # Verbs that share a slot replace each other. With none, the slot is the whole line.
    slot: tuple[str, ...] = ()
    repeats: bool = False  # lines of one message for the same slot all count, in order
    when: tuple[str, ...] = ()  # the kinds of step that take it; with none, all do
    at_once: bool = False  # goes to `react` now, and not on the sheet
    routine: bool = False  # the template has a line of it for each of the seat's pieces
    # False for an override that only enters a result: a blind referee may give it, and one who fought should not.
    needs_look: bool = True

    @property
    def name(self) -> str:
        return self.word.en

    def is_open(self, step_kind: str) -> bool:
        return not self.when or step_kind in self.when


class Named(msgspec.Struct, frozen=True, gc=False):
    name: str = ""
    note: str = ""  # a reminder for the order template, such as where the piece stands
    also: tuple[str, ...] = ()  # names that are read but not shown, such as its name in the other language


# By kind, then by id.
Things = Mapping[str, Mapping[str, Named]]

Value = str | int


@dataclass(frozen=True, eq=False)
class Order:
    """A line that was understood. Keywords are in English and things are ids."""

    declaration: Verb
    parts: tuple[tuple[Param, Kind, Value], ...]

    @property
    def verb(self) -> str:
        return self.declaration.name

    @cached_property
    def line(self) -> str:
        """The canonical line, as it is stored."""
        return self.written("en")

    @cached_property
    def slot(self) -> tuple[object, ...]:
        if not self.declaration.slot:
            return (self.line,)
        name, *arguments = self.declaration.slot
        return name, *(self.get(argument) for argument in arguments)

    def get(self, name: str) -> Value | None:
        return next((value for param, _kind, value in self.parts if param.name == name), None)

    def __getitem__(self, name: str) -> str:
        """An id, keyword or name; empty if it was left out."""
        value = self.get(name)
        return "" if value is None else str(value)

    def number(self, name: str) -> int | None:
        value = self.get(name)
        return value if isinstance(value, int) else None

    def all(self, name: str) -> list[str]:
        return [str(value) for param, _kind, value in self.parts if param.name == name]

    def written(self, language: str, things: Things | None = None) -> str:
        def spelt(word: Word) -> str:
            return word.fr if language == "fr" else word.en

        words, last = [spelt(self.declaration.word)], None
        for param, kind, value in self.parts:
            if param.label and param is not last:
                words.append(spelt(param.label))
            last = param
            if isinstance(kind, Choice):
                words.append(spelt(kind.by_key[key(str(value))]))
            elif isinstance(kind, Name):
                words.append(f'"{value}"')
            elif isinstance(kind, Thing) and kind.by_name and things and value in things.get(kind.kind, {}):
                name = things[kind.kind][str(value)].name
                words.append(name if name.isalpha() else f'"{name}"')
            else:
                words.append(str(value))
        return " ".join(words)


YES, NO = Word("YES", "OUI"), Word("NO", "NON")
SEAT = Thing("seat", r"S\d{1,3}", lazy("player"), lazy("There is no player {id}."), by_name=True)
# Whether it lies on the table is for the ruleset's `check` to say.
POINT = Thing("point", r"\d{1,3},\d{1,3}", lazy("x,y"), lazy("{id} is off the table."), is_point=True)
