"""Orders by taps, for any verbs on any scene. Nothing is kept between steps: each request brings its answers."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _

from campaign.web.board.drafts import Draft, drafts_about, drafts_of
from rules.kernel.arguments import Arguments, Found, Wrong
from rules.kernel.scene import Point, Scene
from rules.kernel.shortcuts import Shortcut
from rules.kernel.verbs import Choice, Kind, Name, Number, Order, Param, Thing, Things, Value, Verb
from rules.kernel.words import clean, tokens

# An answer is "sort:value". Its sort is one of these, or else the name of the argument that a field was for.
WORD, LABEL, THING = "-word", "-label", "-thing"

Targets = Callable[[Order, str], Sequence[str] | None]
Shortcuts = Callable[[Sequence[Order], str], Sequence[Shortcut] | None]


class Refused(ValueError):
    """An answer that will not do, with the reason."""


@dataclass(frozen=True)
class Tap:
    token: str = ""
    area: str = ""
    point: Point | None = None


@dataclass(frozen=True)
class Pad:
    verbs: Sequence[Verb]  # those open now
    things: Things
    scene: Scene
    targets: Targets = lambda _begun, _kind: None
    is_referees: bool = False
    shortcuts: Shortcuts = lambda _sheet, _subject: None

    @cached_property
    def areas(self) -> set[str]:
        return {area.id for area in self.scene.areas}

    @cached_property
    def tokens(self) -> dict[str, str | None]:
        """The area of each that an order can name."""
        return {token.id: token.area for token in self.scene.tokens if self.kinds_of(token.id)}

    def kinds_of(self, id: str) -> set[str]:
        kinds = {kind for kind, known in self.things.items() if id in known}
        return kinds | {kind.kind for kind in self._points if re.fullmatch(kind.pattern, id, re.ASCII)}

    def place_of(self, tap: Tap) -> str:
        """The area that was tapped or, on an open table, the point."""
        if self.scene.ruler is None:
            return tap.area
        return self.scene.ruler.id_of(tap.point) if tap.point and tap.area and not self.kinds_of(tap.token) else ""

    def terrain_at(self, tap: Tap) -> list[str]:
        titles = (patch.title for patch in reversed(self.scene.patches) if tap.point and patch.holds(tap.point))
        return list(filter(None, dict.fromkeys(titles)))

    def is_place(self, kind: Kind) -> bool:
        return isinstance(kind, Thing) and (
            self._is_point(kind) or not self.areas.isdisjoint(self.things.get(kind.kind, ()))
        )

    def name_of(self, id: str) -> str:
        name = next((known[id].name for known in self.things.values() if id in known), "")
        return name if name and self.kinds_of(id) & self._called_by_name else f"{id} {name}".strip()

    @cached_property
    def _called_by_name(self) -> set[str]:
        return {kind.kind for kind in self._things_taken if kind.by_name}

    @cached_property
    def _points(self) -> set[Thing]:
        return set(filter(self._is_point, self._things_taken))

    @cached_property
    def _things_taken(self) -> set[Thing]:
        kinds = (kind for verb in self.verbs for form in verb.forms for param in form for kind in param.kinds)
        return {kind for kind in kinds if isinstance(kind, Thing)}

    def verbs_about(self, subject: str) -> list[Verb]:
        """The usual ones first. With no subject, all."""
        verbs = [verb for verb in self.verbs if self.begin(verb, subject)]
        return sorted(verbs, key=lambda verb: not verb.routine)

    def begin(self, verb: Verb, subject: str) -> list[Draft]:
        """Leaves out a form that needs a thing of which there is none."""
        drafts = drafts_about(verb, self.kinds_of(subject), subject) if subject else drafts_of(verb)
        return [
            draft
            for draft in drafts
            if all(param.optional or any(map(self._exists, param.kinds)) for param in draft.form)
        ]

    def answer(self, drafts: Sequence[Draft], answer: str) -> list[Draft]:
        sort, _colon, text = answer.partition(":")
        if sort == LABEL:
            outcomes: list[Draft | Wrong] = [
                replace(draft, labelled=param) for draft in drafts for param in draft.labels() if param.name == text
            ]
        else:
            outcomes = [outcome for draft in drafts for outcome in self._take(draft, sort, clean(text))]
        if going_on := [outcome for outcome in outcomes if isinstance(outcome, Draft)]:
            return _without_formalities(going_on)
        causes = (outcome.cause for outcome in outcomes if isinstance(outcome, Wrong))
        raise Refused(next(causes, None) or _("“%(text)s” does not fit here.") % {"text": clean(text)[:60]})

    def answer_for(self, drafts: Sequence[Draft], tap: Tap) -> str:
        """The piece tapped, or else its area, or else the only piece there that fits, or else the point."""
        kinds = [kind for draft in drafts for param in draft.awaited() for kind in param.kinds]
        things = [kind for kind in kinds if isinstance(kind, Thing)]

        def fits(id: str) -> bool:
            return any(id in self.things.get(kind.kind, ()) for kind in things)

        there = [id for id, area in self.tokens.items() if area and area == tap.area and fits(id)]
        for id in filter(fits, [tap.token, tap.area, *(there if len(there) == 1 else [])]):
            return f"{THING}:{id}"
        if self.scene.ruler and tap.point and any(map(self._is_point, things)):
            return f"{THING}:{self.scene.ruler.id_of(tap.point)}"
        raise Refused(_("That does not fit here. Choose below, or cancel."))

    def _exists(self, kind: Kind) -> bool:
        return not isinstance(kind, Thing) or self._is_point(kind) or bool(self.things.get(kind.kind))

    def _is_point(self, kind: Thing) -> bool:
        return self.scene.ruler is not None and kind.kind == self.scene.ruler.kind

    def _take(self, draft: Draft, sort: str, text: str) -> Iterator[Draft | Wrong]:
        for param in draft.awaited():
            for kind in (kind for kind in param.kinds if sort == sort_of(param, kind)):
                match self._read(kind, text):
                    case Wrong() as wrong:
                        yield wrong
                    case str() | int() as value:
                        yield draft.given(param, kind, value)
                        return

    def _read(self, kind: Kind, text: str) -> Value | Wrong | None:
        if isinstance(kind, Thing) and self._is_point(kind) and not kind.is_point:
            return text if re.fullmatch(kind.pattern, text, re.ASCII) else None
        if isinstance(kind, Name):
            text = '"' + re.sub('["“”„‟«»]', "", text) + '"'
        elif isinstance(kind, Number):
            text = text.replace(" ", "")
        words = tokens(f"_ {text}")  # the mark keeps a leading figure from being taken for a bullet
        reading = Arguments(self.things).read(kind, words) if words else None
        if isinstance(reading, Found):
            return reading.value if reading.length == len(words) else None
        return reading


def sort_of(param: Param, kind: Kind) -> str:
    return WORD if isinstance(kind, Choice) else THING if isinstance(kind, Thing) else param.name


def _without_formalities(drafts: list[Draft]) -> list[Draft]:
    """A keyword that is all that can come next is not asked for."""
    match drafts[0].awaited():
        case [Param(kinds=[Choice(words=[word]) as kind], optional=False, many=False) as param] if len(drafts) == 1:
            return [drafts[0].given(param, kind, word.en)]
    return drafts
