"""The seat's forces and lands, and what it has seen of others'."""

from collections.abc import Iterator

from rules.boards.hexes import Hex
from rules.empires.food import meals
from rules.empires.lands import INDEPENDENT, Intel
from rules.empires.pieces import Force, Policies
from rules.empires.report import names
from rules.empires.report.names import SETTLEMENTS, place, side, written
from rules.empires.texts import _, lazy, plural
from rules.empires.view import View
from rules.kernel.languages import all_of
from rules.kernel.report import Block, Grid, Item, Items, Paragraph

_COUNTED = lazy("Counted on turn {turn}: {strength}.")
_BEFORE_BATTLE = lazy("Counted on turn {turn}, before the battle: {strength}.")
_MEALS = {
    "requisition": lazy("This month the settlement feeds it."),
    "stock": lazy("This month it eats from the stock."),
    "provisions": lazy("This month it eats a provision."),
    None: lazy("This month it has nothing to eat."),
}


def forces(view: View) -> Iterator[Block]:
    if not view.realm.last_numbers:
        return
    fed, in_the_field = meals(view), view.now.stage == "month" and view.winners is None
    items = [
        _force(view, force, _MEALS[fed[force.id]]() if in_the_field else "") for force in view.realm.forces.values()
    ]
    for fleet in view.realm.fleets.values():
        text = _("At {place}: {ships}.", place=place(view, fleet.hex), ships=names.ships(fleet.ships))
        details = [_("Sailing on: {way}.", way=" → ".join(fleet.route.hexes))] if fleet.route else []
        items.append(Item(text, title=names.piece(fleet), details=tuple(details)))
    yield Items(tuple(items)) if items else Paragraph(_("You have no forces left."))
    if view.realm.policies:
        yield Paragraph(_("The realm's policies: {policies}.", policies=_policies(view.realm.policies)), "quiet")


def _force(view: View, force: Force, meal: str) -> Item:
    text = _(
        "At {place}: {points}, {provisions}.",
        place=place(view, force.hex),
        points=names.points(force.points),
        provisions=names.provisions(force.provisions),
    )
    return Item(f"{text} {meal}".strip(), title=names.piece(force), details=force_details(view, force))


def force_details(view: View, force: Force) -> tuple[str, ...]:
    details = []
    if force.inside:
        details.append(_("Behind the walls."))
    if force.aboard:
        details.append(_("Aboard {fleet}.", fleet=force.aboard))
    if force.route and force.aboard:
        details.append(_("To land at {place}.", place=place(view, force.route.hexes[0])))
    elif force.route:
        details.append(_("Marching on: {way}.", way=" → ".join(force.route.hexes)))
    elif force.halted:
        details.append(_("Halted until told to move."))
    leaders = sorted(force.characters, key=lambda character: character is not force.general)
    if leaders:
        details.append(_("Led by {leaders}.", leaders=all_of(map(names.character, leaders))))
    details += names.troops(force)
    if force.tactic:
        details.append(written(f"TACTIC {force.id} {force.tactic}"))
    if force.holds.get(view.now.month) and view.now.stage == "month":
        details.append(_("Rumour and confusion may keep it from marching this month."))
    if force.policies:
        details.append(_("Policies: {policies}.", policies=_policies(force.policies)))
    return tuple(details)


def _policies(policies: Policies) -> str:
    return ", ".join(written(f"POLICY REALM {key} {value}").split(" ", 2)[2] for key, value in policies.items())


def lands(view: View) -> Iterator[Block]:
    held = view.lands()
    if not held:
        return
    settled = sorted((hex for hex in held if view.at(hex).feeds), key=lambda hex: -view.at(hex).feeds)
    worth = sum(view.at(hex).feeds for hex in settled)
    yield Paragraph(
        plural(
            "You hold {n} hex, for a score of {worth}.",
            "You hold {n} hexes, for a score of {worth}.",
            len(held),
            worth=worth,
        )
    )
    if view.realm.crowns:
        yield Paragraph(_("Your treasury holds {crowns}.", crowns=names.crowns(view.realm.crowns)))
    if settled:
        rows = tuple(
            (hex, seen.name, SETTLEMENTS[seen.settlement or "barren"](), seen.feeds, view.stocks.get(hex, 0))
            for hex in settled
            for seen in [view.at(hex)]
        )
        headings = (_("Hex"), _("Name"), _("Kind"), _("Feeds"), _("Stock"))[: 5 if view.stocks else 4]
        yield Grid(headings, tuple(row[: len(headings)] for row in rows))
    if barren := [hex for hex in held if not view.at(hex).feeds]:
        yield Paragraph(_("Barren land: {hexes}.", hexes=", ".join(barren)), "quiet")


def sightings(view: View) -> Iterator[Block]:
    """Banners first, then garrisons; within each, the freshest first."""
    known = view.knowledge
    notable = [hex for hex, seen in known.sightings.items() if seen.banners or seen.fleets or _is_notable(view, hex)]
    notable.sort(key=lambda hex: (view.at(hex).owner == INDEPENDENT, -known.seen_on[hex], hex))
    items = [_sighting(view, hex) for hex in notable]
    for intel in known.intel.get("", {}).values():
        text = _("In all, on turn {turn}: {strength}.", turn=intel.turn, strength=names.strength(intel))
        items.append(Item(text, title=side(view, intel.owner)))
    yield Items(tuple(items)) if items else Paragraph(_("No foreign banner has been seen yet."), "quiet")


def _is_notable(view: View, hex: Hex) -> bool:
    """An independent that is next door, or has been counted. The map shows the others."""
    seen = view.at(hex)
    is_near = hex in view.knowledge.in_sight
    return seen.owner == INDEPENDENT and seen.feeds > 0 and (is_near or hex in view.knowledge.intel)


def _sighting(view: View, hex: Hex) -> Item:
    seen, known = view.at(hex), view.knowledge
    facts = [
        plural("{realm}: {n} force.", "{realm}: {n} forces.", n, realm=side(view, realm))
        for realm, n in seen.banners.items()
    ]
    facts += [
        plural("{realm}: {n} fleet.", "{realm}: {n} fleets.", n, realm=side(view, realm))
        for realm, n in seen.fleets.items()
    ]
    if seen.owner == INDEPENDENT:
        facts.append(_("Independent {kind}.", kind=SETTLEMENTS[seen.settlement or "barren"]()))
    if seen.besieger:
        facts.append(_("Besieged by {realm}.", realm=side(view, seen.besieger)))
    details: list[str] = []
    for owner, intel in known.intel.get(hex, {}).items():
        if owner in seen.banners or owner == seen.owner == INDEPENDENT:
            details += counted(intel)
    if view.fog(hex) == "in sight":
        return Item(" ".join([*facts, _("In sight.")]), title=place(view, hex), details=tuple(details))
    when = _("Last seen on turn {turn}.", turn=known.seen_on[hex])
    return Item(" ".join([*facts, when]), title=place(view, hex), tone="quiet", details=tuple(details))


def counted(intel: Intel) -> Iterator[str]:
    yield (_BEFORE_BATTLE if intel.before_battle else _COUNTED)(turn=intel.turn, strength=names.strength(intel))
    if intel.units:
        yield names.units_seen(intel.units)


def standings(view: View) -> Grid:
    return Grid((_("Realm"), _("Score")), tuple((side(view, score.realm), score.points) for score in view.scores))


def armies(view: View) -> Iterator[Block]:
    rows = tuple(
        (
            side(view, realm.id),
            len(realm.forces),
            realm.points,
            sum(f.ships for f in realm.fleets.values()),
            realm.crowns,
        )
        for realm in view.realms.values()
    )
    yield Grid((_("Realm"), _("Forces"), _("Points"), _("Ships"), _("Crowns")), rows)
