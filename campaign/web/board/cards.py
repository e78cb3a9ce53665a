"""What the map's card offers: the orders for what was tapped, or the next step of one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from campaign.web.board.drafts import Draft
from campaign.web.board.pad import LABEL, THING, WORD, Pad, Tap, sort_of
from rules.kernel.arguments import nouns
from rules.kernel.languages import one_of, spoken
from rules.kernel.shortcuts import Shortcut
from rules.kernel.verbs import Choice, Kind, Name, Number, Order, Param, Thing, Verb

MOST_CHIPS = 40  # of one kind; beyond that, one is typed


@dataclass(frozen=True)
class Chip:
    value: str
    text: str
    note: str = ""


@dataclass(frozen=True)
class Menu:
    subject: str
    name: str
    usual: list[Verb]
    others: list[Verb]
    orders: list[Chip]  # those that it has, by their canonical line
    shortcuts: Sequence[Shortcut] = ()
    summary: str = ""  # of a piece with shortcuts, whose full description they push out of sight
    is_foreign: bool = False  # a piece that orders are aimed at, and not given to

    @property
    def buttons(self) -> list[Shortcut]:
        return [shortcut for shortcut in self.shortcuts if shortcut.label and not shortcut.takes_any_place]

    @property
    def places(self) -> dict[str, str]:
        """The order that a tap on each area or token gives."""
        return {id: shortcut.line for shortcut in self.shortcuts for id in (shortcut.area, shortcut.token) if id}

    @property
    def anywhere(self) -> Shortcut | None:
        """What a tap on any other place gives."""
        return next((shortcut for shortcut in self.shortcuts if shortcut.takes_any_place), None)

    @property
    def awaits_place(self) -> bool:
        return any(not shortcut.label for shortcut in self.shortcuts)

    @property
    def prompt(self) -> str:
        return next((shortcut.note for shortcut in self.shortcuts if shortcut.note and not shortcut.label), "")

    def folded(self) -> "Menu":
        return replace(self, usual=[], others=self.usual + self.others)


@dataclass
class Field:
    sort: str
    label: str
    number: Number | None = None
    longest: int = 60
    typed: str = ""


@dataclass
class Question:
    verb: Verb
    so_far: str
    line: str  # canonical; empty until the order is whole
    prompt: str = ""
    takes_taps: bool = False
    chips: dict[str, Chip] = field(default_factory=dict)
    options: dict[str, Chip] = field(default_factory=dict)
    fields: dict[str, Field] = field(default_factory=dict)
    place: Field | None = None  # for whoever would rather type it
    likely: list[str] = field(default_factory=list)
    chosen: list[str] = field(default_factory=list)

    @property
    def has_more(self) -> bool:
        return bool(self.chips or self.options or self.fields or self.place)

    @property
    def may_be_amended(self) -> bool:
        """A usual order is given as soon as it is whole. A longer version then takes its place on the sheet."""
        verb = self.verb
        return verb.routine and bool(verb.slot) and not verb.repeats and not verb.at_once


def pieces(pad: Pad) -> list[Chip]:
    """Those of the viewer's that can be given an order now, in the order of the ruleset's things."""
    kinds = (kind for verb in pad.verbs for form in verb.forms for param in form for kind in param.kinds)
    own = {kind.kind for kind in kinds if isinstance(kind, Thing) and kind.is_own}
    listed = (things for kind, things in pad.things.items() if kind in own)
    return [Chip(id, pad.name_of(id), named.note) for things in listed for id, named in things.items()]


def pieces_at(pad: Pad, tap: Tap) -> list[str]:
    """The one that was tapped comes first."""
    tapped = [tap.token] if pad.kinds_of(tap.token) else []
    return tapped + [id for id, area in pad.tokens.items() if area and area == tap.area and id != tap.token]


def menus(pad: Pad, tap: Tap, sheet: Sequence[Order]) -> list[Menu]:
    place = pad.place_of(tap)
    subjects = dict.fromkeys([*pieces_at(pad, tap)[:1], *([place] if pad.kinds_of(place) else [])])
    found = [menu(pad, subject, sheet) for subject in subjects]
    found = [each for each in found if each.usual or each.others or each.orders or each.shortcuts]
    # A tap beside a piece is meant for the place, unless the piece has its usual orders to give.
    is_for_piece = tap.token or any(verb.routine for each in found for verb in (*each.usual, *each.others))
    found = found if is_for_piece else found[::-1]
    return found[:1] + [replace(each.folded(), shortcuts=()) for each in found[1:]]


def menu(pad: Pad, subject: str, sheet: Sequence[Order] = ()) -> Menu:
    verbs = pad.verbs_about(subject)
    usual = [verb for verb in verbs if verb.routine] if subject else verbs
    offered = pad.shortcuts(sheet, subject) if subject and pad.verbs else None
    shortcuts = list(offered or ())
    orders = [
        Chip(order.line, order.written(spoken(), pad.things))
        for order in sheet
        if any(isinstance(kind, Thing) and value == subject for _param, kind, value in order.parts)
        or any(shortcut.line == order.line for shortcut in shortcuts)
    ]
    tokens = [token for token in pad.scene.tokens if subject and token.id == subject]
    token = max(tokens, key=lambda token: bool(token.title), default=None)
    name = (token and token.title) or pad.name_of(subject)
    if offered is None:
        return Menu(subject, name, usual or verbs, verbs[len(usual or verbs) :], orders)
    # The game has said what is worth doing here, so the bare verbs step back, and an idle place has none.
    given = {order.line for order in sheet if not order.declaration.repeats}
    shortcuts = [shortcut for shortcut in shortcuts if shortcut.line not in given]
    summary = "".join(token.details[:1]) if token else ""
    is_foreign = token is not None and subject in pad.tokens and subject not in {piece.value for piece in pieces(pad)}
    return Menu(subject, name, [], verbs if offered or token else [], orders, shortcuts, summary, is_foreign)


def question(pad: Pad, drafts: Sequence[Draft]) -> Question:
    whole = next((draft for draft in drafts if draft.is_whole), None)
    shown = whole or drafts[0]
    words = [shown.order.written(spoken(), pad.things), str(shown.labelled.label) if shown.labelled else ""]
    asked = Question(shown.verb, " ".join(filter(None, words)), whole.order.line if whole else "")
    asked.chosen = [str(value) for _param, kind, value in shown.parts if isinstance(kind, Thing)]
    picked: list[tuple[Param, Kind]] = []
    for draft in drafts:
        for param in draft.awaited():
            for kind in param.kinds:
                _offer(pad, asked, draft, param, kind)
            picked += [(param, kind) for kind in param.kinds if isinstance(kind, Choice | Thing) and not param.optional]
            picked += [(param, kind) for kind in param.kinds if param.optional and isinstance(kind, Thing)]
        for param in draft.labels():
            asked.options[f"{LABEL}:{param.name}"] = Chip(f"{LABEL}:{param.name}", f"{param.label}…")
    asked.prompt = _prompt(picked)
    return asked


def _prompt(picked: list[tuple[Param, Kind]]) -> str:
    if title := next((param.title for param, _kind in picked if param.title), None):
        return capfirst(title()) or ""
    wanted = dict.fromkeys(kind.noun() for _param, kind in picked if isinstance(kind, Thing | Choice) and kind.noun)
    return capfirst(one_of(wanted)) or ""


def _offer(pad: Pad, asked: Question, draft: Draft, param: Param, kind: Kind) -> None:
    if isinstance(kind, Choice):
        chips = asked.options if param.floats and not param.label else asked.chips
        chips |= {f"{WORD}:{word.en}": Chip(f"{WORD}:{word.en}", str(word), kind.note(word.en)) for word in kind.words}
    elif isinstance(kind, Thing):
        _offer_things(pad, asked, draft, param, kind)
    else:
        noun = _("Name") if isinstance(kind, Name) else nouns(kind)[0]
        label = capfirst(param.title() if param.title else noun) or ""
        sort = sort_of(param, kind)
        asked.fields.setdefault(
            sort, Field(sort, label, kind) if isinstance(kind, Number) else Field(sort, label, longest=kind.longest)
        )


def _offer_things(pad: Pad, asked: Question, draft: Draft, param: Param, kind: Thing) -> None:
    known, likely = pad.things.get(kind.kind, {}), pad.targets(draft.order, kind.kind)
    if pad.is_place(kind):
        asked.takes_taps, asked.place = True, Field(THING, capfirst(kind.noun()) or "")
        asked.likely += likely or ()
        return
    ids = [id for id in (known if likely is None else likely) if id in known and id not in draft.order.all(param.name)]
    asked.likely += (id for id in ids if id in pad.tokens)
    asked.takes_taps |= any(id in pad.tokens for id in ids)
    asked.chips |= {chip.value: chip for chip in _chips(pad, kind, ids[:MOST_CHIPS])}
    if len(ids) > MOST_CHIPS:
        asked.fields.setdefault(THING, Field(THING, capfirst(kind.noun()) or ""))


def _chips(pad: Pad, kind: Thing, ids: list[str]) -> Iterator[Chip]:
    for id in ids:
        named = pad.things[kind.kind][id]
        yield Chip(f"{THING}:{id}", named.name if kind.by_name else f"{id} {named.name}".strip(), named.note)
