"""How a side stands: forces, cards, standing orders and score."""

from collections.abc import Iterator

from rules.kernel.languages import all_of, one_of
from rules.kernel.report import Block, Grid, Item, Paragraph
from rules.operations import effect_words, words
from rules.operations.stacks import Stack, condition, described, stacks
from rules.operations.state import EVERYWHERE, Lasting, Side, Unit
from rules.operations.texts import _, plural, say
from rules.operations.view import View
from rules.operations.world import rank


def forces(view: View) -> Iterator[Item]:
    """A region at a time. The referee gets both sides'."""
    regions: dict[tuple[str, str], list[Stack]] = {}
    for stack in stacks(view):
        if stack.units:
            regions.setdefault((stack.side, stack.region), []).append(stack)
    for side, region in sorted(regions, key=lambda key: (key[0], rank(key[1]))):
        units = [unit for stack in regions[side, region] for unit in stack.units]
        title = words.region_name(view, region) + (f" ({words.side_name(view, side)})" if view.state else "")
        field = [unit for stack in regions[side, region] if stack.domain == "land" for unit in stack.units]
        used = sum(view.world.types[unit.type].stacking for unit in field if not unit.is_inside)
        room = _("stacking {used}/{limit}", used=used, limit=view.world.terrain(region).stacking)
        is_short = any(unit.unsupplied for unit in units)
        yield Item(
            "\n".join(_alike(view, units)),
            f"{title} · {room}" if used else title,
            tone="warning" if is_short else "plain",
        )


def _alike(view: View, units: list[Unit]) -> Iterator[str]:
    """Units that differ only by their number share a line."""
    lines: dict[str, list[str]] = {}
    for unit in units:
        kind = view.world.types[unit.type]
        name = say(unit.name) or words.type_name(view, unit.type)
        lines.setdefault(f"{name} {words.factors(kind)}, {condition(view, unit)}", []).append(unit.id)
    return (f"{' '.join(ids)} {rest}" for rest, ids in lines.items())


def enemies(view: View) -> Iterator[Block]:
    seen: dict[str, list[Stack]] = {}
    for stack in stacks(view):
        if not stack.units:
            seen.setdefault(stack.region, []).append(stack)
    rows = []
    for region in sorted(seen, key=rank):
        name, turn = words.region_name(view, region), seen[region][0].last_seen
        place = name if turn is None else _("{region} (game turn {turn})", region=name, turn=turn)
        rows.append((place, ", ".join(described(view, stack) for stack in seen[region])))
    if rows:
        yield Grid((_("Region"), _("Seen")), tuple(rows))


def reinforcements(view: View, own: Side) -> Iterator[Item]:
    waves: dict[tuple[int, tuple[str, ...]], list[Unit]] = {}
    for unit in own.waiting.values():
        waves.setdefault((max(unit.due, view.turn), unit.entries), []).append(unit)
    for (turn, entries), units in sorted(waves.items()):
        text = _(
            "{units}, at {regions}.",
            units=", ".join(words.unit_name(view, unit) for unit in units),
            regions=one_of(words.region_name(view, id) for id in entries),
        )
        yield Item(text, _("Game turn {turn}", turn=turn))


def policies(view: View, own: Side) -> Iterator[Block]:
    def place(id: str) -> str:
        return _("anywhere") if id == EVERYWHERE else words.region_name(view, id)

    retreats: dict[int, list[str]] = {}
    for id, n in ({EVERYWHERE: view.world.defaults.retreat_at} | own.retreats).items():
        retreats.setdefault(n, []).append(place(id))
    lines = [_("Retreat at {n}% losses: {region}.", n=n, region=all_of(places)) for n, places in retreats.items()]
    lines += [_("{region} falls back to {refuge}.", region=place(a), refuge=place(b)) for a, b in own.fallbacks.items()]
    lines += [_("At {region}, fight outside the fortress.", region=place(id)) for id in own.stays_out]
    for card, id in own.reactions.items():
        name = f"{card} {words.card_name(view, own.hand[card])}"
        lines.append(_("{card} is held ready: {region}.", card=name, region=place(id)))
    covers: dict[str, list[str]] = {}
    for unit in own.units.values():
        if unit.cover:
            covers.setdefault(unit.cover, []).append(unit.id)
    lines += [_("Air cover over {region}: {units}.", region=place(id), units=all_of(ids)) for id, ids in covers.items()]
    yield Paragraph("\n".join(lines))


def in_force(view: View) -> Iterator[Item]:
    for lasting in view.lasting:
        if lasting.source != "strike":
            halves = lasting.until - view.half
            left = plural("Ends with this half-turn.", "Lasts {n} half-turns, with this one.", halves)
            yield Item(f"{effect_words.lasting(view, lasting.effect)} {left}", _source(view, lasting))


def _source(view: View, lasting: Lasting) -> str:
    if lasting.source == "card":
        return words.card_name(view, lasting.id)
    return say(view.incidents[lasting.id].name) if lasting.id in view.incidents else _("Event")


def score(view: View) -> Grid:
    def row(label: str, figures: list[int]) -> tuple[str | int, ...]:
        return label, *figures

    banners, kill = list(view.sides.values()), view.world.defaults.kill_points
    rows = (
        row(_("Regions"), [one.score - one.kills * kill - one.bonus for one in banners]),
        row(_("Enemies eliminated"), [one.kills * kill for one in banners]),
        row(_("Cards and events"), [one.bonus for one in banners]),
        row(_("Total"), [one.score for one in banners]),
    )
    return Grid((_("Points"), *(words.side_name(view, id) for id in view.sides)), rows)


def prizes(view: View) -> Iterator[Block]:
    for side in view.sides:
        held = [
            f"{words.region_name(view, id)} {region.points}"
            for id, region in view.world.regions.items()
            if region.points and view.holder(id) == side
        ]
        if held:
            yield Paragraph(_("{side}: {units}.", side=words.side_name(view, side), units=", ".join(held)), "quiet")
