"""From one typed line to orders, or to the reason why not. A near miss is never guessed at."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from msgspec.structs import replace

from rules.kernel.arguments import Arguments, Found, wanted
from rules.kernel.forms import MAX_LIST, Forms, Stuck
from rules.kernel.help import usage
from rules.kernel.languages import _, all_of, one_of, spoken
from rules.kernel.verbs import Kind, Order, Param, Thing, Things, Value, Verb
from rules.kernel.words import Token, key, nearest, tokens

MAX_LINE = 500  # characters
SHORT_LINE = 5  # words


@dataclass(frozen=True)
class Misread:
    """A line that looks like an order and is not one."""

    cause: str
    fix: str
    is_prose: bool = False  # a sentence that seems to hold an order
    meant: str = field(default="", compare=False)  # the whole line that the fix suggests


def _slip(cause: str, meant: str, *, is_prose: bool = False) -> Misread:
    return Misread(cause, _("Did you mean {order}?", order=meant), is_prose, meant)


class Parser:
    def __init__(self, verbs: Iterable[Verb], things: Things | None = None) -> None:
        self.verbs = tuple(verbs)
        self._by_key = {spelling: verb for verb in self.verbs for spelling in verb.word.keys}
        self._arguments = Arguments(things)
        self._forms = Forms(self._arguments)
        self._phrases = {spelling for verb in self.verbs for spelling in verb.word.phrases}

    @cached_property
    def _things(self) -> list[Thing]:
        kinds = (kind for verb in self.verbs for form in verb.forms for param in form for kind in param.kinds)
        return list(dict.fromkeys(kind for kind in kinds if isinstance(kind, Thing)))

    def stored(self, line: str) -> Order:
        """A canonical line, read back."""
        try:
            verb = self._by_key[key(line.partition(" ")[0])]
            return Order(verb, _stored_parts(verb, line))
        except (Stuck, LookupError):
            raise ValueError(f"not a canonical order: {line}") from None

    def spell(self, line: str, things: Things | None = None) -> str:
        """A canonical line as a player reads it, in the language being spoken."""
        return self.stored(line).written(spoken(), things)

    def read(self, line: str) -> list[Order] | Misread | None:
        """The line's orders; none for a comment or an unfilled template line; None for prose."""
        words = tokens(line[: MAX_LINE + 1])
        if not words:
            return []
        if len(words) == 1 and words[0].quoted and len(inside := tokens(words[0].text)) > 1:
            words = inside  # a whole order between quotes
        for length in 3, 2:  # a verb of several words: "pas d'accord"
            if len(words) >= length and (phrase := "".join(word.key for word in words[:length])) in self._phrases:
                words = [replace(words[0], key=phrase), *words[length:]]
        verb = self._by_key.get(words[0].key)
        if len(line) > MAX_LINE:
            too_long = Misread(
                _("An order has at most {most} characters.", most=MAX_LINE), _("Write one order a line.")
            )
            return too_long if verb and any(word.key[-1:].isdigit() for word in words[1:3]) else None
        if verb is None:
            return self._near_miss(words) or self._order_in_prose(words)
        rest = [word for word in words[1:] if not word.blank]
        try:
            return self._forms.orders(verb, rest)
        except Stuck as stuck:
            if words[-1].blank and stuck.at == len(rest) and stuck.parts <= 1:
                return []
            return self._explain(verb, rest, stuck) or self._order_in_prose(words)

    def _explain(self, verb: Verb, words: Sequence[Token], stuck: Stuck) -> Misread | None:
        how = _("Write {usage}", usage=one_of(usage(verb)))
        if stuck.cause:
            return Misread(stuck.cause, self._own_pieces(stuck.kinds) or how)
        if stuck.at == len(words):
            return Misread(_("Something is missing: {wanted}.", wanted=wanted(stuck.kinds)), how)
        word = words[stuck.at]
        meant = next(filter(None, (self._arguments.suggest(kind, word) for kind in stuck.kinds)), None)
        has_figures = any(character.isdigit() for word in words for character in word.key)
        needs_arguments = all(any(not param.optional for param in form) for form in verb.forms)
        if not meant and (misspelt := self._misspelt_name(verb, words, stuck)):
            return misspelt
        is_aimed = verb.routine and len(words) < SHORT_LINE and self._place(words[-1:])  # "Move all armour to Ash"
        if not stuck.parts and not (needs_arguments and (meant or has_figures or is_aimed or len(words) <= 2)):
            return None  # "Help is on its way", "Give my regards to the duke"
        if word.key in self._by_key:
            return Misread(_("“{word}” starts a second order.", word=word.text), _("Write one order a line."))
        if not stuck.kinds:
            return Misread(_("The order should end before “{word}”.", word=word.text), how)
        cause = _("“{word}” does not fit here. Expected: {wanted}.", word=word.text, wanted=wanted(stuck.kinds))
        if meant:
            mended = [*words[: stuck.at], *tokens(f"_ {meant}"), *words[stuck.at + 1 :]]
            order = self._attempt(verb, mended)
            return _slip(cause, order) if order else Misread(cause, _("Did you mean {order}?", order=meant))
        # A word in the wrong place: "Buy truck armed 70,10", "Fire at X4 with U6".
        if order := self._attempt(verb, [*words[: stuck.at], *words[stuck.at + 1 :], word]):
            return _slip(cause, order)
        return Misread(cause, self._own_pieces(stuck.kinds) or how)

    def _misspelt_name(self, verb: Verb, words: Sequence[Token], stuck: Stuck) -> Misread | None:
        """A slip in a name of several words: "Move Iron Gaurd north"."""
        for end in range(stuck.at + 2, min(stuck.at + 4, len(words)) + 1):
            text = " ".join(word.text for word in words[stuck.at : end])
            for kind in stuck.kinds:
                meant = isinstance(kind, Thing) and self._arguments.suggest(kind, Token(text, key(text)))
                if meant and (order := self._attempt(verb, [*words[: stuck.at], *tokens(f"_ {meant}"), *words[end:]])):
                    cause = _("“{word}” does not fit here. Expected: {wanted}.", word=text, wanted=wanted(stuck.kinds))
                    return _slip(cause, order)
        return None

    def _own_pieces(self, kinds: Sequence[Kind]) -> str:
        ids = [
            id
            for kind in dict.fromkeys(kinds)
            if isinstance(kind, Thing) and (kind.is_own or kind.by_name)
            for id in self._labels(kind)
        ]
        return _("Use {ids}.", ids=one_of(ids)) if 0 < len(ids) <= 12 else ""

    def _labels(self, kind: Thing) -> list[str]:
        known = (self._arguments.things or {}).get(kind.kind, {})
        return [named.name if kind.by_name else id for id, named in known.items()]

    def _attempt(self, verb: Verb, words: Sequence[Token]) -> str | None:
        try:
            return self._forms.orders(verb, words)[0].written(spoken(), self._arguments.things)
        except Stuck:
            return None

    def _near_miss(self, words: Sequence[Token]) -> Misread | None:
        near = nearest(words[0].key, self._by_key)
        if near is None:
            return None
        verb = self._by_key[near]
        cause = _("“{word}” is not an order.", word=words[0].text)
        # Alone on its line, an ordinary word is too often one slip away from a verb: "Hello", "Clean".
        if (len(words) > 1 or words[0].text.isupper()) and (order := self._attempt(verb, words[1:])):
            return _slip(cause, order)
        if any(word.key[-1:].isdigit() for word in words[1:3]):
            return Misread(cause, _("Write {usage}", usage=one_of(usage(verb))))
        return None

    def _order_in_prose(self, words: Sequence[Token]) -> Misread | None:
        """Someone who writes "F1 marche sur 0405" believes that they have given an order."""
        for at in range(len(words)):
            for kind in (kind for kind in self._things if kind.is_own):
                if isinstance(self._arguments.read(kind, words[at:]), Found):
                    return self._about_pieces(kind, words, at)
        # "Westbridge attacks Tollen"
        if (
            len(words) <= SHORT_LINE
            and (length := self._place(words))
            and (order := self._meant(words[:length], words[length:]))
        ):
            return _slip(_("An order starts with its verb. Send HELP for the list."), order, is_prose=True)
        # A short line with an id in it, such as "espionner 0303", is more likely an order than small talk.
        for word in words[1:] if len(words) <= SHORT_LINE and words[0].key.isalpha() else ():
            for kind in (kind for kind in self._things if not kind.by_name):
                if isinstance(thing := self._arguments.read(kind, [word]), Found) and thing.value == word.key:
                    cause = _("This names {piece} but is not an order, so it does nothing.", piece=thing.value)
                    return Misread(cause, _("An order starts with its verb. Send HELP for the list."), is_prose=True)
        return None

    def _about_pieces(self, kind: Thing, words: Sequence[Token], start: int) -> Misread:
        """Several may be named together: "U1 and U2 strike Tollen"."""
        subjects: dict[str, Sequence[Token]] = {}
        at = end = start
        while at < len(words) and len(subjects) < MAX_LIST:
            if isinstance(piece := self._arguments.read(kind, words[at:]), Found):
                subjects[str(piece.value)] = words[at : at + piece.length]
                at = end = at + piece.length
            elif words[at].key in ("AND", "ET"):
                at += 1
            else:
                break
        cause = _("This names {piece} but is not an order, so it does nothing.", piece=all_of(subjects))
        orders = [self._meant(subject, [*words[:start], *words[end:]]) for subject in subjects.values()]
        if not all(orders):
            return Misread(cause, _("An order starts with its verb. Send HELP for the list."), is_prose=True)
        if len(orders) > 1:
            return Misread(cause, _("Did you mean {order}?", order=all_of(orders)), is_prose=True)
        return _slip(cause, orders[0], is_prose=True)

    def _place(self, words: Sequence[Token]) -> int:
        """How many of the first words name something that routine orders take by name."""
        kinds = (
            kind for verb in self.verbs if verb.routine for form in verb.forms for param in form for kind in param.kinds
        )
        readings = (self._arguments.read(kind, words) for kind in kinds if isinstance(kind, Thing) and kind.by_name)
        return next((reading.length for reading in readings if isinstance(reading, Found)), 0)

    def _meant(self, subject: Sequence[Token], others: Sequence[Token]) -> str:
        for at, word in enumerate(others[:30]):
            # "marche", "marchera" and "moves" share a stem with their verb.
            stems = (k for k in self._by_key if len(word.key) >= 4 and word.key.startswith(k[: max(4, len(k) - 2)]))
            if spelling := next(stems, None) or nearest(word.key, self._by_key):
                verb, rest = self._by_key[spelling], others[at + 1 : at + 12]
                for length in range(len(rest), -1, -1):
                    if order := self._attempt(verb, [*subject, *rest[:length]]):
                        return order
        for verb in self.verbs:
            for skip in range(min(4, len(others)) if verb.routine else 0):  # "F3 will go north"
                if order := self._attempt(verb, [*subject, *others[skip:]]):
                    return order
        return ""


# A line is read back whenever its sheet changes, then to be played, and once more for its verdict.
@lru_cache(maxsize=10_000)
def _stored_parts(verb: Verb, line: str) -> tuple[tuple[Param, Kind, Value], ...]:
    return _BARE.orders(verb, tokens(line)[1:])[0].parts


_BARE = Forms(Arguments(None))
