"""What the war room shows."""

import secrets
from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property
from hashlib import sha256

from django.utils import timezone

from campaign.roster.models import Campaign, Seat
from campaign.turns import deadlines
from campaign.turns.annulled import orders_to_offer
from campaign.turns.editing import check_sheet
from campaign.turns.extensions import extra_time_left, in_words
from campaign.turns.models import Opening, Sheet
from campaign.turns.receipts import Receipt
from campaign.turns.refusals import Refused
from campaign.turns.selectors import current_opening, events_leading_to, game_at, game_now
from campaign.turns.sheets import sheet_of
from campaign.web.battles import Battle, battles_now
from campaign.web.orders.forms import OrderForm, order_forms
from campaign.web.room.editor import Editor, difference
from rules.kernel.events import told
from rules.kernel.extras import Affair
from rules.kernel.game import Game
from rules.kernel.report import Report, Tone
from rules.kernel.sheets import Problem
from rules.kernel.verbs import Order, Thing, Verb

_LENGTHS = (timedelta(hours=12), *(timedelta(days=days) for days in (1, 2, 3, 5, 7)))


@dataclass(frozen=True)
class Row:
    line: str  # canonical
    verb: str
    word: str  # the verb, as the player reads it
    rest: str
    names: list[str]
    problems: list[Problem]
    repeat: int  # how many lines above it read the same


@dataclass(frozen=True)
class Question:
    """Asked before what cannot be taken back. Its button posts the same thing again, with `proof`."""

    text: str
    lines: tuple[str, ...]
    name: str
    value: str
    proof: str


@dataclass
class Outcome:
    """What came of pressing a button."""

    status: int = 200
    text: str = ""
    tone: Tone = "plain"
    receipt: Receipt | None = None
    problems: list[Problem] = field(default_factory=list)
    question: Question | None = None
    pane: str = ""  # the one to show


@dataclass(frozen=True)
class Check:
    receipt: Receipt | None
    refusal: str = ""


def checked(seat: Seat, opening: Opening, lines: list[str]) -> Check:
    try:
        return Check(check_sheet(seat=seat, opening=opening, lines=lines))
    except Refused as refusal:
        return Check(None, str(refusal))


def stamp_of(seat: Seat, opening: Opening, sheet: Sheet) -> str:
    """It changes when the seat's page should, and with nothing that the seat may not know."""
    shown: tuple[object, ...] = opening.id, sheet.revision, opening.deadline, _state(seat, opening, sheet)
    if opening.is_window:
        game = game_now(seat.campaign)
        games = [(each.opening.id, each.opening.deadline, each.standing) for each in battles_now(seat, opening)]
        shown += game.notice(seat.code), _battle_affairs(game, seat), games
    return sha256(repr(shown).encode()).hexdigest()[:20]


def _battle_affairs(game: Game, seat: Seat) -> list[Affair]:
    return [affair for affair in game.ruleset.affairs(game.view(seat.code)) if affair.topic == "battle"]


def _state(seat: Seat, opening: Opening, sheet: Sheet) -> str:
    if not opening.is_open:
        return "over"
    if seat.code in opening.locked:
        return "locked"
    if opening.review_ends_at:
        return "closed"
    if opening.campaign.state != Campaign.State.OPEN:
        return "held"
    if opening.kind == Opening.Kind.PLAYED and timezone.now() > deadlines.closing_time(opening, sheet):
        return "closed"
    return "open" if seat.code in opening.awaits else "idle"


class Room:
    def __init__(self, seat: Seat) -> None:
        self.seat, self.opening = seat, current_opening(seat.campaign)
        self.sheet = sheet_of(self.opening, seat)
        self.game = game_now(seat.campaign)
        self.desk = self.game.desk(seat.code)
        self.editor = Editor.of(self.desk, self.sheet)
        self.nonce = secrets.token_urlsafe(12)
        self.shapes: list[OrderForm] = []
        self.form: OrderForm | None = None
        self.changed_from: list[str] | None = None  # the sheet as the player last saw it

    def pick(self, choice: str) -> None:
        """A verb's name, or the key of one of its forms."""
        name = choice.partition(" ")[0]
        verb = next((verb for verb in self.desk.open_verbs if verb.name == name), None)
        self.shapes = order_forms(verb, self.desk.things) if verb else []
        self.form = next((form for form in self.shapes if form.key == choice), next(iter(self.shapes), None))

    @property
    def picked(self) -> dict[str, object] | None:
        """A template cannot ask the form itself: an argument named `key` or `verb` would answer first."""
        if (form := self.form) is None:
            return None
        required = [field for field in form.visible_fields() if field.field.required]
        optional = [field for field in form.visible_fields() if not field.field.required]
        return {
            "verb": form.verb,
            "key": form.key,
            "shapes": [(shape.key, shape.title) for shape in self.shapes],
            "fields": required or optional,
            "options": optional if required else [],
            "uses_options": any(field.value() for field in optional),
        }

    def take_up(self, editor: Editor) -> None:
        """Unsaved text is kept as it is. Saved text gives way to the sheet as it now stands."""
        if editor.base != self.sheet.lines:
            self.changed_from = editor.base
        if not editor.is_saved:
            self.editor = editor
            if editor.base == self.sheet.lines:
                editor.revision = self.sheet.revision

    @cached_property
    def state(self) -> str:
        return _state(self.seat, self.opening, self.sheet)

    @property
    def takes_orders(self) -> bool:
        return self.state not in ("over", "closed", "locked")

    @property
    def stamp(self) -> str:
        return stamp_of(self.seat, self.opening, self.sheet)

    @property
    def label(self) -> str:
        return self.game.step.label

    @cached_property
    def notice(self) -> Report | None:
        return self.game.notice(self.seat.code) if self.opening.is_open else None

    @cached_property
    def games(self) -> list[Battle]:
        """Those of the seat's battles that are being played as games of their own."""
        return [battle for battle in battles_now(self.seat, self.opening) if battle.is_on]

    @cached_property
    def battles(self) -> list[tuple[Affair | None, Battle | None]]:
        """The seat's battles in this window: the ruleset's card for each, its game, or both."""
        affairs = _battle_affairs(self.game, self.seat) if self.opening.is_open and self.opening.is_window else []
        games = {battle.link.name: battle for battle in self.games}
        paired = [(affair, games.pop(affair.engagement, None)) for affair in affairs]
        return [*paired, *((None, battle) for battle in games.values())]

    @property
    def may_extend(self) -> bool:
        return self.state != "idle" or bool(self.games)

    @cached_property
    def headline(self) -> str:
        game = game_at(self.opening)
        news = told(events_leading_to(self.opening), self.seat.code)
        return game.ruleset.report(game.view(self.seat.code), news).headline

    @cached_property
    def offered(self) -> list[str]:
        """The player's orders from before an annulment, until they give any."""
        if self.sheet.lines or not self.takes_orders:
            return []
        return list(map(self.desk.spell, orders_to_offer(self.opening, self.seat)))

    @cached_property
    def verbs(self) -> list[Verb]:
        return [verb for verb in self.desk.open_verbs if order_forms(verb, self.desk.things)]

    @cached_property
    def changes(self) -> dict[str, list[str]] | None:
        if self.changed_from is None:
            return None
        before, now, spell = self.changed_from, self.sheet.lines, self.desk.spell
        return {"gone": list(map(spell, difference(before, now))), "come": list(map(spell, difference(now, before)))}

    @cached_property
    def advice(self) -> Check:
        return checked(self.seat, self.opening, list(map(self.desk.spell, self.sheet.lines)))

    @cached_property
    def check(self) -> Check:
        return self.advice if self.editor.is_saved else checked(self.seat, self.opening, self.editor.lines)

    @cached_property
    def rows(self) -> list[Row]:
        problems: dict[str, list[Problem]] = {}
        for problem in self.advice.receipt.problems if self.advice.receipt else ():
            problems.setdefault(problem.line, []).append(problem)
        rows, total, above = [], Counter(self.sheet.lines), Counter[str]()
        for order in self.game.orders(self.sheet.lines):
            spelt, repeat = self.desk.spell(order), above[order.line]
            word, _space, rest = spelt.partition(" ")
            alike = problems.get(spelt, [])
            # A problem names its line only by its text. With one for each repeat, they come in the same order.
            own = [alike[repeat]] if len(alike) == total[order.line] else [] if repeat else list(dict.fromkeys(alike))
            rows.append(Row(order.line, order.verb, word, rest, self._names(order), own, repeat))
            above[order.line] += 1
        return rows

    @property
    def remarks(self) -> list[Problem]:
        """Those on the sheet as a whole."""
        return [problem for problem in self.advice.receipt.problems if not problem.line] if self.advice.receipt else []

    @cached_property
    def time_left(self) -> timedelta:
        return extra_time_left(self.seat.campaign)[self.seat.code]

    @property
    def time_left_in_words(self) -> str:
        return in_words(self.time_left)

    @property
    def extensions(self) -> list[tuple[int, str]]:
        """Each is the whole length for the turn, so it can be more than what is left."""
        allowance = self.seat.campaign.extra_time
        lengths = sorted({length for length in (*_LENGTHS, self.time_left, allowance) if length <= allowance})
        return [(int(length.total_seconds()), in_words(length)) for length in lengths]

    def _names(self, order: Order) -> list[str]:
        things = ((kind, str(id)) for _param, kind, id in order.parts if isinstance(kind, Thing) and not kind.by_name)
        known = (self.desk.things.get(kind.kind, {}).get(id) for kind, id in things)
        return list(dict.fromkeys(named.name for named in known if named and named.name))
