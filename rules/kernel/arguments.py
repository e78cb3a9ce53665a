"""Reading one argument of an order, and saying what was wanted when it cannot be read."""

import re
from collections.abc import Sequence
from functools import cache

import msgspec

from rules.kernel.languages import _, one_of
from rules.kernel.points import dotted_point, typed_point
from rules.kernel.verbs import Choice, Kind, Name, Number, Thing, Things, Value
from rules.kernel.words import FILLERS, Token, key, nearest

_LONGEST_NAME = 8  # words
_ELIDED = re.compile(r"l'", re.IGNORECASE)  # "vers l'Estran". Not "d'", which says which way round an order goes.
_NUMBER = re.compile(r"(-?[0-9]{1,12})(?:pts?|points?)?", re.IGNORECASE)


class Found(msgspec.Struct, frozen=True, gc=False):
    value: Value
    length: int  # in words


class Wrong(msgspec.Struct, frozen=True, gc=False):
    """The right kind of word, with a value that will not do."""

    cause: str


class Arguments:
    """Without `things`, any id of the right shape is taken and no name is: that is how stored lines are read."""

    def __init__(self, things: Things | None) -> None:
        self.things = things
        self._names: dict[str, dict[str, list[str]]] = {}

    def read(self, kind: Kind, words: Sequence[Token]) -> Found | Wrong | None:
        if words[0].blank:
            return None
        match kind:
            case Choice():
                return self._choice(kind, words)
            case Thing(is_point=True):
                return self._point(kind, words)
            case Thing():
                return self._id(kind, words) or self._named(kind, words)
            case Number():
                return self._number(kind, words[0])
            case Name():
                return self._name(kind, words)

    def suggest(self, kind: Kind, word: Token) -> str | None:
        """What the player may have meant to type."""
        if isinstance(kind, Choice):
            if kind.are_signs and (number := _NUMBER.fullmatch(word.text)):
                return f"{kind.words[int(number[1]) < 0]} {abs(int(number[1]))}"
            near = nearest(word.key, kind.by_key)
            return near and str(kind.by_key[near])
        if isinstance(kind, Thing) and kind.is_point:
            return dotted_point(word)
        if isinstance(kind, Thing) and self.things is not None:
            known = self.things.get(kind.kind, {})
            digits = word.key.replace("O", "0")
            for id in digits, f"0{digits}", word.key[:1] + word.key[1:].replace("L", "1").replace("I", "1"):
                if id in known:
                    return id
            if near := nearest(word.key, self._index(kind)):
                id = self._index(kind)[near][0]
                return f'"{known[id].name}"' if " " in known[id].name else known[id].name
        return None

    def _choice(self, kind: Choice, words: Sequence[Token]) -> Found | None:
        found, spelling = None, ""
        for length, token in enumerate(words[:3], 1):  # the longest wins
            spelling += token.key
            # Signs are no tokens, but a keyword may end in one: "attack +" is not "attack".
            has_plus = token.source.removeprefix(token.text).lstrip().startswith("+")
            if word := (has_plus and kind.by_key.get(f"{spelling}PLUS")) or kind.by_key.get(spelling):
                found = Found(word.en, length)
        return found

    def _point(self, kind: Thing, words: Sequence[Token]) -> Found | Wrong | None:
        if not (point := typed_point(words)):
            return None
        x, y, length = point
        if x < 0 or y < 0:
            return Wrong(kind.unknown(id=f"{x:g},{y:g}"))
        if not (x.is_integer() and y.is_integer()):
            return Wrong(_("A point is two whole numbers and a comma, such as 40,25."))
        return Found(f"{x:.0f},{y:.0f}", length)

    def _id(self, kind: Thing, words: Sequence[Token]) -> Found | Wrong | None:
        id, length = words[0].key, 1
        if len(id) == 1 and id.isalpha() and len(words) > 1 and words[1].key.isdigit():
            id, length = id + words[1].key, 2  # "F 1"
        if not _compiled(kind.pattern).fullmatch(id):
            return None
        if self.things is None or id in self.things.get(kind.kind, {}):
            # Reports write a piece as "F1 Iron Guard". At the end of a line, though, the name is one being given.
            return Found(id, length + (self._length_of_name(kind, id, words[length:-1]) if kind.is_own else 0))
        return Wrong(kind.unknown(id=id))

    def _length_of_name(self, kind: Thing, id: str, words: Sequence[Token]) -> int:
        """Other pieces may bear the same one: "U3 Armour"."""
        name = self._named(kind, words)
        if isinstance(name, Wrong):
            lengths = range(min(_LONGEST_NAME, len(words)), 0, -1)
            return next((n for n in lengths if id in self._index(kind).get(_joined(words, n), ())), 0)
        return name.length if name and name.value == id else 0

    def between(self, kind: Thing, first: Value, last: Value) -> list[str]:
        """The pieces that "U1-U4" takes in besides its ends."""
        known = (self.things or {}).get(kind.kind, {})
        low, high = sorted((len(id), id) for id in (str(first), str(last)))
        return [id for _length, id in sorted((len(id), id) for id in known if low < (len(id), id) < high)]

    def _named(self, kind: Thing, words: Sequence[Token]) -> Found | Wrong | None:
        if self.things is None:
            return None
        index = self._index(kind)
        for length in range(min(_LONGEST_NAME, len(words)), 0, -1) if index else ():
            ids = index.get(_joined(words, length), [])
            if len(ids) == 1:
                # Reports write a place as "Velmar (0405)", and so do those who copy them.
                return Found(ids[0], length + (_joined(words[length:], 1) == ids[0]))
            if _joined(words[length:], 1) in ids:
                return Found(words[length].key, length + 1)
            if ids:
                name = " ".join(word.text for word in words[:length])
                return Wrong(_("“{name}” could be {ids}.", name=name, ids=one_of(ids[:6])))
        if words and (article := _ELIDED.match(words[0].text)):
            bare = words[0].text[article.end() :]
            return self._named(kind, [Token(bare, key(bare)), *words[1:]])
        return None

    def _index(self, kind: Thing) -> dict[str, list[str]]:
        if kind.kind not in self._names:
            index = self._names[kind.kind] = {}
            for id, named in (self.things or {}).get(kind.kind, {}).items():
                for spelling in {key(name) for name in named.also} - {key(named.name), ""}:
                    index.setdefault(spelling, []).append(id)
                if named.name and key(named.name):
                    index.setdefault(key(named.name), []).append(id)
                    first, _space, rest = named.name.partition(" ")
                    if kind.by_first_name and key(first) and key(rest) and key(first) not in FILLERS:
                        index.setdefault(key(first), []).append(id)
        return self._names[kind.kind]

    def _number(self, kind: Number, word: Token) -> Found | Wrong | None:
        match = _NUMBER.fullmatch(word.text)
        if not match:
            return None
        if kind.least <= int(match[1]) <= kind.most:
            return Found(int(match[1]), 1)
        return Wrong(_("{n} is not between {least} and {most}.", n=match[1], least=kind.least, most=kind.most))

    def _name(self, kind: Name, words: Sequence[Token]) -> Found | Wrong | None:
        if words[0].quoted:
            name, length = words[0].text, 1
        elif kind.ends_line:
            name, length = words[0].source.replace('"', "").rstrip(" .*"), len(words)
        else:
            length = next((n for n, word in enumerate(words) if _NUMBER.fullmatch(word.text)), len(words))
            name = " ".join(word.text for word in words[:length])
        name = " ".join(name.replace('"', "").split())
        if len(name) > kind.longest:
            return Wrong(_("A name has at most {most} characters.", most=kind.longest))
        return Found(name, length) if key(name) else None


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.ASCII)


def _joined(words: Sequence[Token], length: int) -> str:
    return "".join([word.key for word in words[:length]])


def nouns(kind: Kind) -> list[str]:
    """What to call an argument in a line of help."""
    match kind:
        case Choice():
            return [kind.noun()] if kind.noun else [str(word) for word in kind.words]
        case Thing():
            return [kind.noun()]
        case Number():
            return [_("number")]
        case Name():
            return [_('"name"')]


def wanted(kinds: Sequence[Kind]) -> str:
    """The same, with every keyword spelt out."""
    options = []
    for kind in kinds:
        if isinstance(kind, Choice) and kind.noun:
            options.append(f"{kind.noun()} ({', '.join(map(str, kind.words))})")
        else:
            options += nouns(kind)
    return one_of(dict.fromkeys(options))
