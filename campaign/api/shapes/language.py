from uuid import UUID

from msgspec import Struct

from rules.kernel import verbs as kernel
from rules.kernel.help import usage
from rules.kernel.sheets import Desk


class Keyword(Struct):
    """Either `value` or `spelt` may be written. The first is the same in every language."""

    value: str
    spelt: str


class ChoiceKind(Struct, tag="choice"):
    keywords: list[Keyword]


class ThingKind(Struct, tag="thing"):
    """The id of one of `things[kind]`."""

    kind: str
    noun: str


class NumberKind(Struct, tag="number"):
    least: int
    most: int


class NameKind(Struct, tag="name"):
    """Words of your own, in double quotes."""

    longest: int


Kind = ChoiceKind | ThingKind | NumberKind | NameKind


class Argument(Struct):
    """Write its `label` if it has one, then a value of any of its `kinds`, or several if it takes `many`."""

    name: str
    label: Keyword | None
    kinds: list[Kind]
    optional: bool
    many: bool


class Form(Struct):
    usage: str
    arguments: list[Argument]


class Verb(Struct):
    """An order is its keyword, then the arguments of one of its forms, with spaces between.

    It replaces the line with the same `slot`: a name, then the arguments that tell one slot from another.
    One that acts `at_once` is carried out when sent, and does not go on the sheet.
    """

    keyword: Keyword
    help: str
    forms: list[Form]
    examples: list[str]
    slot: list[str]
    repeats: bool
    at_once: bool


class Thing(Struct):
    id: str
    name: str
    note: str


class Language(Struct):
    """The verbs that are open, and by kind the things that the seat's orders may name."""

    turn: int
    opening: UUID
    verbs: list[Verb]
    things: dict[str, list[Thing]]


def verbs_of(desk: Desk) -> list[Verb]:
    return [verb_of(verb, list(map(desk.spell, verb.examples))) for verb in (*desk.open_verbs, *desk.sheet_verbs)]


def things_of(desk: Desk) -> dict[str, list[Thing]]:
    return {kind: [Thing(id, it.name, it.note) for id, it in named.items()] for kind, named in desk.things.items()}


def verb_of(verb: kernel.Verb, examples: list[str]) -> Verb:
    forms = [Form(text, list(map(_argument, form))) for text, form in zip(usage(verb), verb.forms, strict=True)]
    return Verb(_keyword(verb.word), verb.help(), forms, examples, list(verb.slot), verb.repeats, verb.at_once)


def _argument(param: kernel.Param) -> Argument:
    label = _keyword(param.label) if param.label else None
    return Argument(param.name, label, list(map(_kind, param.kinds)), param.optional, param.many)


def _kind(kind: kernel.Kind) -> Kind:
    match kind:
        case kernel.Choice():
            return ChoiceKind(list(map(_keyword, kind.words)))
        case kernel.Thing():
            return ThingKind(kind.kind, kind.noun())
        case kernel.Number():
            return NumberKind(kind.least, kind.most)
        case kernel.Name():
            return NameKind(kind.longest)


def _keyword(word: kernel.Word) -> Keyword:
    return Keyword(word.en, str(word))
