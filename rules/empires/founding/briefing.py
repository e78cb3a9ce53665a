"""What the set-up's reports tell a newcomer to send."""

from collections.abc import Iterator, Sequence

from rules.boards.hexes import distance
from rules.empires.founding.army import GEAR_POINTS, GENERAL_POINTS, Army
from rules.empires.founding.attitudes import attitude
from rules.empires.founding.events import ArmiesDeployed, IndependentsFounded
from rules.empires.report.names import place, written
from rules.empires.scenario import LORDS_FORCE
from rules.empires.texts import _, lazy, plural
from rules.empires.verbs import VERBS
from rules.empires.view import View
from rules.kernel.events import Event
from rules.kernel.languages import all_of
from rules.kernel.parser import Parser
from rules.kernel.report import Block, Grid, Item, Items, Lines, Paragraph, Section
from rules.kernel.verdicts import Impossible

_MOST_SHOWN = 12
_ATTITUDES = {-1: lazy("enemies"), 0: lazy("neutral"), 1: lazy("usual allies")}


def urgent(view: View, events: Sequence[Event]) -> Iterator[Section]:
    if view.viewer not in view.banners:
        return
    if view.now.stage == "muster":
        if not view.banners[view.viewer].capital:
            yield Section(_("Welcome"), tuple(_welcome(view)))
            yield Section(_("Choose your capital"), tuple(_capital(view)))
        yield Section(_("Raise your army"), tuple(_army(view)))
    elif view.now.stage == "deployment":
        yield Section(_("Deploy your army"), tuple(_deployment(view)))
    elif any(isinstance(event, ArmiesDeployed) for event in events):
        text = _(
            "The set-up is over. From now on, each turn is a month: a force can scout one neighbouring hex and march "
            "into it. Your settlements feed your forces; anywhere else, a force eats one provision a month."
        )
        yield Section(_("The campaign begins"), (Paragraph(text),))


def sections(view: View, events: Sequence[Event]) -> Iterator[Section]:
    """The independent empires when they are founded, and again whenever embassies can go to their peoples."""
    has_peoples = bool(view.scenario.peoples)
    is_news = any(isinstance(event, IndependentsFounded) for event in events)
    if not view.founding.empires or not (is_news or (has_peoples and view.now.stage == "midwinter")):
        return
    capital = view.banners[view.viewer].capital if view.viewer in view.banners else ""
    empires = sorted(view.founding.empires, key=lambda empire: distance(empire.hexes[0], capital) if capital else 0)
    text = _(
        "At the start, independents hold all the land outside the realms. Their barren hexes are yours for the "
        "walking in; their settlements have garrisons, which scouts can count. The nearest empires:"
    )
    rows = tuple(
        (place(view, seat), len(empire.hexes), empire.people, _ATTITUDES[attitude(view, view.viewer, seat)]())
        for empire in empires[:_MOST_SHOWN]
        for seat in empire.hexes[:1]
    )
    headings = (_("Empire"), _("Hexes"), _("People"), _("To you"))[: 4 if has_peoples else 2]
    blocks: list[Block] = [Paragraph(text), Grid(headings, tuple(row[: len(headings)] for row in rows))]
    if has_peoples and capital and not view.banners[view.viewer].faction:
        advice = _("Their welcome for your embassies depends on your faction. Name it once and for all.")
        example = written(f'NAME FACTION "{view.scenario.peoples[0].name.replace(chr(34), "")}"')
        blocks.append(Items((Item(advice, suggestion=example),)))
    yield Section(_("Independent empires"), tuple(blocks))


def _lines(*lines: str) -> Lines:
    return Lines(tuple(map(written, lines)))


def _welcome(view: View) -> Iterator[Block]:
    goal = plural(
        "You are about to found a realm. Whoever holds the richest lands after {n} year wins.",
        "You are about to found a realm. Whoever holds the richest lands after {n} years wins.",
        view.scenario.years,
    )
    yield Paragraph(goal + " " + _("A village or fortress scores 1, a city 2 and a capital 4."))
    yield Paragraph(
        _(
            "This turn you choose a capital and an army, and next turn you deploy. "
            "Whatever you leave out is done for you, so even silence gives you a fair start."
        )
    )


def _capital(view: View) -> Iterator[Block]:
    yield Paragraph(
        _(
            "Your realm will be your capital and the land around it. List the hexes that you would like, best first. "
            "The dice decide who chooses first, and capitals stand at least {n} hexes apart.",
            n=view.scenario.capitals_apart,
        )
    )
    if view.scenario.variant == "grush":
        yield Paragraph(_("A capital must be one of the cities on the map. On the coast, it starts with a ship."))
    else:
        yield Paragraph(
            _("Rivers and plains are the richest land, mountains the poorest. A coastal capital is a port.")
        )
    # Each seat is shown its own order, so that those who copy the example do not all want one hex.
    turn = list(view.banners).index(view.viewer)
    sites = [*view.founding.sites[turn:], *view.founding.sites[:turn]][:_MOST_SHOWN]
    yield Paragraph(_("These sites are of about equal worth: {sites}. For example:", sites=all_of(sorted(sites))))
    yield _lines(f"CAPITAL {' '.join(sites[:3])}")


def _army(view: View) -> Iterator[Block]:
    scenario = view.scenario
    yield Paragraph(
        _(
            "You have {points} points, which will be dealt into forces of {least} to {most}. You can rearrange them "
            "next turn. Each force needs a character to lead it; one character may be of level 3, and any may be a "
            "wizard.",
            points=scenario.army_points,
            least=scenario.smallest_force,
            most=scenario.force_max,
        )
    )
    if scenario.lord:
        yield Paragraph(_("Your best character is your lord, whose force has {points} points.", points=LORDS_FORCE))
    if scenario.lists == "free":
        yield Paragraph(_("List your characters only, with their points: you pick troops for each game. For example:"))
    else:
        yield Paragraph(
            _(
                "Give each unit's kind (CHARACTER, CORE, SPECIAL, RARE or MACHINE), its name, its points and, for "
                "troops, its number of models. For example:"
            )
        )
    yield _lines(*_example_army(view))
    yield Paragraph(
        _(
            "What you leave unspent buys {general}-point generals where they are lacking, then core troops. If you "
            "have no character of level 3, the first such general is a level 3 wizard.",
            general=GENERAL_POINTS,
        )
    )


def _example_army(view: View) -> Iterator[str]:
    """As much of it as this scenario allows."""
    army, parser = Army(view.scenario), Parser(VERBS)
    core, special, machine = _("Spearmen"), _("Knights"), _("Catapult")
    for line in (
        'RECRUIT CHARACTER "Ysane" 150 WIZARD LEVEL 3',
        'RECRUIT CHARACTER "Corvin" 100',
        f'RECRUIT CORE "{core}" 200 20 MODELS',
        f'RECRUIT SPECIAL "{special}" 250 10 MODELS',
        f'RECRUIT MACHINE "{machine}" 100',
    ):
        try:
            army.recruit(parser.stored(line))
        except Impossible:
            continue
        yield line


def _deployment(view: View) -> Iterator[Block]:
    forces, capital = list(view.realm.forces.values()), view.banners[view.viewer].capital
    if not forces:
        return
    yield Paragraph(
        _(
            "Your army is gathered at {capital}. Send each force to any hex of your realm; a settlement will feed it. "
            "Without orders, one force holds the capital and the others go to your settlements.",
            capital=place(view, capital),
        )
    )
    border = [hex for hex in view.lands() if hex != capital and view.at(hex).feeds]
    yield _lines(*(f"DEPLOY {force.id} {hex}" for force, hex in zip(forces, [capital, *border], strict=False)))
    yield Paragraph(
        _(
            "Before they leave, TRANSFER can pass troops, characters or provisions from one force to another, or to a "
            "NEW one. Keep each between {least} and {most} points.",
            least=view.scenario.smallest_force,
            most=view.scenario.force_max,
        )
    )
    yield from _example_transfer(view)
    if view.scenario.variant == "grush":
        yield Paragraph(
            _(
                "Siege gear moves the same way, in lots of {n} points, and does not count towards a force's size. "
                "Everyone will learn where your forces start, their points and their generals.",
                n=GEAR_POINTS,
            )
        )


def _example_transfer(view: View) -> Iterator[Block]:
    """Between the last two forces, if it leaves both within their limits."""
    scenario = view.scenario
    forces = [f for f in view.realm.forces.values() if f.troops and not any(unit.lord for unit in f.characters)]
    if len(forces) < 2:
        return
    taker, giver = forces[-2:]
    if scenario.lists == "free":
        points = 4 * scenario.model_points
        line = f"TRANSFER {giver.id} {taker.id} {points} POINTS"
    else:
        unit = min(giver.troops, key=lambda unit: unit.points)
        points, line = unit.points, f"TRANSFER {giver.id} {taker.id} {unit.id}"
    if giver.points - points >= scenario.smallest_force and taker.points + points <= scenario.force_max:
        yield _lines(line)
