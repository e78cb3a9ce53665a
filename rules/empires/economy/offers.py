"""What the midwinter and late winter reports say can be done now, where, and at what price."""

from collections.abc import Iterator, Sequence

from rules.boards.hexes import Hex
from rules.empires.economy.budgets import STEP, has_budgets, is_budget, room_in, weight
from rules.empires.economy.construction import forests
from rules.empires.economy.news import listed
from rules.empires.economy.recruiting import CATEGORIES, Levy
from rules.empires.economy.rehearsal import rehearse
from rules.empires.economy.sites import depot, held_by, in_siege, is_open, mainland
from rules.empires.economy.supply import spare_packs, supplied, within_reach
from rules.empires.economy.tables import DEAREST_ITEM, POINTS_A_CROWN, SHIP_CROWNS, WORKS
from rules.empires.economy.verbs import CATEGORY
from rules.empires.forecast import forecast
from rules.empires.lands import INDEPENDENT, Settlement
from rules.empires.limits import most_provisions
from rules.empires.pieces import Force, Realm
from rules.empires.plans import plans
from rules.empires.report import names
from rules.empires.report.names import place, written
from rules.empires.state import State
from rules.empires.territory import is_port
from rules.empires.texts import _, plural
from rules.empires.view import View
from rules.kernel.events import Event
from rules.kernel.languages import all_of, one_of
from rules.kernel.report import Block, Item, Items, Paragraph, Section

_PLACES_NAMED = 8


def offers(view: View, events: Sequence[Event]) -> Iterator[Section]:
    if view.viewer not in view.realms or view.banners[view.viewer].is_out:
        return
    if view.now.stage == "midwinter":
        yield Section(_("Recruit, build and buy"), tuple(_midwinter(view)))
    elif view.now.stage == "spring":
        yield Section(_("Deploy for the new year"), tuple(_spring(view)))


def _places(view: View, hexes: Sequence[Hex]) -> str:
    named = [place(view, hex) for hex in hexes[:_PLACES_NAMED]]
    return one_of(named) if len(hexes) <= _PLACES_NAMED else ", ".join([*named, "…"])


def _midwinter(view: View) -> Iterator[Block]:
    state = rehearse(view, []).state  # with the wounded and the booty back
    realm, crowns = state.realms[view.viewer], view.realm.crowns
    yield Paragraph(_("You have {crowns}. What you do not spend is kept.", crowns=names.crowns(crowns)))
    items = [*_heroes(view)]
    if crowns:
        items += [*_troops(view, Levy(state, realm)), *_works(view, state, realm), _food(view, state, realm)]
    if items:
        yield Items(tuple(items))


def _heroes(view: View) -> Iterator[Item]:
    if credit := view.realm.hero_points:
        text = _("You may recruit {points} of characters for nothing, this turn only.", points=names.points(credit))
        line = f"RECRUIT CHARACTER {min(credit, POINTS_A_CROWN)}"
        yield Item(text, title=_("Heroes"), tone="good", suggestion=written(line))


def _troops(view: View, levy: Levy) -> Iterator[Item]:
    points = min(view.realm.crowns, 2) * POINTS_A_CROWN
    text = _("A crown buys {points} points. You place the recruits next turn.", points=POINTS_A_CROWN)
    forces = within_reach(levy.state, levy.realm)
    roomy = [force for force in forces if room_in(view.scenario, force) >= POINTS_A_CROWN]
    if levy.budgets:
        details = (_("In this campaign, points go in steps of {points}.", points=STEP),)
        yield Item(text, title=_("Troops"), details=details, suggestion=written(f"RECRUIT CORE {points}"))
    else:
        limits = ", ".join(f"{CATEGORY.by_key[word]} {levy.allowed[kind]}" for word, kind in CATEGORIES.items())
        details = (_("Most new units this winter: {limits}.", limits=limits),)
        name = _("Spearmen")
        line = f'RECRUIT CORE "{name}" {points} {points // 10} MODELS'
        yield Item(text, title=_("New units"), details=details, suggestion=written(line))
        units = (unit for force in roomy for unit in force.troops if is_budget(unit) and unit.points >= POINTS_A_CROWN)
        if unit := min(units, key=lambda unit: unit.points, default=None):
            text = _("At the same price, a unit may grow to twice its size, if its force has room.")
            yield Item(text, title=_("Reinforcements"), suggestion=written(f"RECRUIT {unit.id} {POINTS_A_CROWN}"))
    bearer = next((force.general for force in roomy if force.general), None)
    if bearer and levy.allowed["item"]:
        text = plural(
            "You may give a character {n} item of up to {points} points, at the same price.",
            "You may give your characters {n} items of up to {points} points each, at the same price.",
            levy.allowed["item"],
            points=DEAREST_ITEM,
        )
        yield Item(text, title=_("Magic items"), suggestion=written(f"RECRUIT {bearer.id} {DEAREST_ITEM} ITEM"))
    rate = view.scenario.mercenary_points
    text = _("A crown hires {points} points, in any number of units. They leave next winter.", points=rate)
    hired = max(STEP, rate - rate % STEP) if levy.budgets else rate
    yield Item(text, title=_("Mercenaries"), suggestion=written(f"RECRUIT CORE {hired} HIRED"))
    if any(view.at(hex).owner == INDEPENDENT and view.at(hex).feeds for hex in view.knowledge.in_sight):
        text = _("Each settlement that an embassy makes your ally this turn can send one unit, until next winter.")
        yield Item(text, title=_("Allied units"), suggestion=written(f"RECRUIT CORE {POINTS_A_CROWN} ALLIED"))


def sites(state: State, realm: Realm, settlement: Settlement | None) -> list[Hex]:
    """The realm's hexes of that kind where it may build."""
    hexes = held_by(state, realm.id)
    return [hex for hex in hexes if state.lands[hex].settlement == settlement and hex not in state.sieges]


def _works(view: View, state: State, realm: Realm) -> Iterator[Item]:
    timber = forests(state, realm)
    wood = [_("Each ship or fortress takes the timber of one of your forests. Forests left: {count}.", count=timber)]
    titles = {
        ("village", "fortress"): (_("Fortress on a village"), _("Walls for its garrison.")),
        ("barren", "fortress"): (_("Fortress on barren land"), _("Walls, food for a force, and 1 more to your score.")),
        ("village", "city"): (_("City"), _("Walls, food for a second force, and 1 more to your score.")),
    }
    works = [
        (*titles[old or "", new], cost, sites(state, realm, old), new.upper()) for (old, new), cost in WORKS.items()
    ]
    ports = [hex for hex in held_by(state, realm.id) if is_open(state, realm.id, hex) and is_port(state, hex)]
    works.append((_("Ship"), _("It carries troops by sea."), SHIP_CROWNS, ports, "SHIP"))
    for title, gain, cost, hexes, word in works:
        if hexes:
            text = _("{crowns}, at {places}.", crowns=names.crowns(cost), places=_places(view, hexes))
            is_possible = cost <= view.realm.crowns and (timber or word == "CITY")
            yield Item(
                f"{text} {gain}",
                title=title,
                tone="plain" if is_possible else "quiet",
                details=() if word == "CITY" else tuple(wood),
                suggestion=written(f"BUILD {hexes[0]} {word}") if is_possible else "",
            )
            wood = wood if word == "CITY" else []


def _food(view: View, state: State, realm: Realm) -> Item:
    packs = spare_packs(state, realm)
    text = _(
        "A crown each. Your reserve holds {held}, and your forces have room for {packs}.",
        held=view.realm.provisions,
        packs=packs,
    )
    count = min(view.realm.crowns, max(1, min(packs - view.realm.provisions, 2 * len(realm.forces))))
    details = (_("If you send no order at all, one is bought for each force."),)
    return Item(text, title=_("Provisions"), details=details, suggestion=written(f"BUY {count} PROVISIONS"))


def _spring(view: View) -> Iterator[Block]:
    state = forecast(view, plans(view, []))
    realm = state.realms[view.viewer]
    yield Paragraph(_("Deploying and transferring cost nothing, and distance does not count this turn."))
    if items := (*_postings(view, state, realm), *_reserve(view, state, realm)):
        yield Items(items)


def _postings(view: View, state: State, realm: Realm) -> Iterator[Item]:
    joined, forces = mainland(state, realm.id), within_reach(state, realm)
    opened = [hex for hex in held_by(state, realm.id) if is_open(state, realm.id, hex)]
    near = [hex for hex in reversed(joined) if hex in opened]
    if forces and near:
        text = _("Each stays where it is, unless you send it to {places}.", places=_places(view, near))
        far = [hex for hex in opened if hex not in joined]
        details = (
            [_("Overseas, with one ship beside it for each force: {places}.", places=_places(view, far))] if far else []
        )
        if tied := [force.id for force in realm.forces.values() if in_siege(state, force)]:
            details.append(_("Held by a siege: {forces}.", forces=all_of(tied)))
        empty = next((hex for hex in near if not state.forces_at(hex)), near[0])
        yield Item(
            text, title=_("Forces"), details=tuple(details), suggestion=written(f"DEPLOY {forces[-1].id} {empty}")
        )
    if realm.fleets and (ports := [hex for hex in opened if is_port(state, hex)]):
        text = _("Each stays where it is, unless you send it to {places}.", places=_places(view, ports))
        yield Item(text, title=_("Fleets"), suggestion=written(f"DEPLOY {next(iter(realm.fleets))} {ports[-1]}"))


def _reserve(view: View, state: State, realm: Realm) -> Iterator[Item]:
    forces, home = within_reach(state, realm), depot(state, realm.id)
    if realm.recruits and home:
        details = [
            _("Those that you do not place join your forces at {place}, or form new ones.", place=place(view, home))
        ]
        if rooms := ", ".join(f"{force.id}\u00a0{room_in(view.scenario, force)}" for force in forces):
            details.append(_("Room, in points: {rooms}.", rooms=rooms))
        text = _("In the reserve: {units}.", units=all_of(listed(view, realm.recruits.values())))
        yield Item(text, title=_("Recruits"), details=tuple(details), suggestion=written(_posting(view, forces)))
    if realm.provisions:
        text = _("In the reserve: {units}.", units=names.provisions(realm.provisions))
        details = [_("Those that you do not deal out go to the forces that have fewest.")]
        hungry = (force for force in supplied(realm) if force.provisions < most_provisions(view.scenario, force))
        hungriest = min(hungry, key=lambda force: force.provisions, default=None)
        line = f"TRANSFER RESERVE {hungriest.id} 1 PROVISIONS" if hungriest else ""
        yield Item(text, title=_("Provisions"), details=tuple(details), suggestion=line and written(line))


def _posting(view: View, forces: list[Force]) -> str:
    unit = next(iter(view.realm.recruits.values()))
    roomiest = max(forces, key=lambda force: room_in(view.scenario, force), default=None)
    to = roomiest.id if roomiest and weight([unit]) <= room_in(view.scenario, roomiest) else "NEW"
    what = f"{unit.points} POINTS" if has_budgets(view.scenario) and is_budget(unit) else unit.id
    return f"TRANSFER RESERVE {to} {what}"
