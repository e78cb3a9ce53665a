"""How things stand: the sky, the viewer's units, the enemy and the objectives."""

from collections.abc import Iterable, Iterator

from rules.boards.table import CM, Point, distance, survey, written
from rules.kernel.report import Block, Grid, Paragraph
from rules.skirmish import words
from rules.skirmish.tables import OBJECTIVE_REACH, ROUT, WEAPONS, UnitType, Weapon
from rules.skirmish.texts import _
from rules.skirmish.troops import Contact, Unit, number
from rules.skirmish.view import View
from rules.skirmish.weather import Sky


def situation(view: View) -> Iterator[str]:
    yield sky(view.sky)
    coming = view.forecast(max(1, view.round) + 1)
    if coming != view.sky and view.round < view.rules.rounds:
        yield _("Next round: {sky}.", sky=words.sky_name(coming).lower())
    if view.viewer in view.sides and view.stage == "turn":
        least = -(-ROUT * view.fielded // 100)
        text = _(
            "You have {n} of your {full} points on the table, and are routed below {least}.",
            n=view.standing,
            full=view.fielded,
            least=least,
        )
        yield text


def sky(sky: Sky) -> str:
    name, sight = words.sky_name(sky), words.cm(sky.sight)
    if penalty := sum(sky.modifiers(WEAPONS["rifle"]).values()):
        return _("{sky}: you see {sight} cm, and fire at {penalty}.", sky=name, sight=sight, penalty=penalty)
    return _("{sky}: you see {sight} cm.", sky=name, sight=sight)


def counted(label: str, type: str, kind: UnitType, figures: int) -> str:
    return words.piece(label, type) + (f" ×{figures}" if kind.figures > 1 else "")


def spans(sky: Sky, kind: UnitType, weapons: Iterable[Weapon]) -> str:
    return ", ".join(words.span(sky, kind, weapon) for weapon in weapons) or "-"


def army(view: View, units: Iterable[Unit]) -> Iterator[Block]:
    rows = tuple(
        (
            counted(unit.id, unit.type, unit.kind, unit.strength),
            _where(view, unit),
            f"{unit.kind.ap}×{words.cm(view.sky.move(unit.kind, unit.options))}",
            spans(view.sky, unit.kind, unit.weapons),
        )
        for unit in units
    )
    if rows:
        yield Grid((_("Unit"), _("At"), _("AP×move"), _("Range")), rows)


def _where(view: View, unit: Unit) -> str:
    if unit.aboard:
        return _("in {transport}", transport=unit.aboard)
    is_covered = unit.kind.gear == "foot" and all(map(survey(view.table).is_cover, unit.figures))
    return _("{point} cover", point=written(unit.at)) if is_covered else written(unit.at)


def enemies(view: View) -> Iterator[Block]:
    contacts = sorted(view.contacts.values(), key=lambda contact: number(contact.label))
    rows = tuple(
        (
            counted(each.label, each.type, each.kind, len(each.figures)),
            written(each.at),
            _nearest(view, each.figures),
            spans(view.sky, each.kind, each.kind.weapons),
        )
        for each in contacts
    )
    if rows:
        yield Grid((_("In sight"), _("At"), _("Nearest"), _("Range")), rows)
    else:
        yield Paragraph(_("No enemy is in sight."), "quiet")
    if lost := words.remembered(view):
        yield Grid((_("Lost from sight"), _("At"), _("Round")), tuple(map(_lost, lost)))


def _lost(contact: Contact) -> tuple[str | int, ...]:
    return (
        counted(contact.label, contact.type, contact.kind, len(contact.figures)),
        written(contact.at),
        contact.lost_in,
    )


def _gap(figures: Iterable[Point], others: tuple[Point, ...]) -> int:
    return min(distance(figure, other) for figure in figures for other in others)


def _nearest(view: View, points: tuple[Point, ...], *, on_foot: bool = False) -> str:
    units = (unit for unit in view.units.values() if not unit.aboard and not (on_foot and unit.kind.is_vehicle))
    gap, id = min(((_gap(unit.figures, points), unit.id) for unit in units), default=(0, ""))
    return _("{unit}, {n} cm", unit=id, n=-(-gap // CM)) if id else "-"


def objectives(view: View) -> Iterator[Block]:
    rows = tuple((written(at), _nearest(view, (at,), on_foot=True), _holder(view, at)) for at in view.table.objectives)
    if rows:
        yield Grid((_("Objective"), _("Your infantry"), _("As you see it")), rows)


def _holder(view: View, objective: Point) -> str:
    def is_near(units: Iterable[Unit | Contact]) -> bool:
        return any(_gap(unit.figures, (objective,)) <= OBJECTIVE_REACH for unit in units if not unit.kind.is_vehicle)

    own, enemy = is_near(unit for unit in view.units.values() if not unit.aboard), is_near(view.contacts.values())
    return _("contested") if own and enemy else _("yours") if own else _("the enemy's") if enemy else "-"
