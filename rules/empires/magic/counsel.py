"""What receipts and reports say of spells."""

from collections.abc import Iterator, Sequence

from rules.boards.hexes import Hex
from rules.empires.counsel import Counsel
from rules.empires.magic import aiming, news  # noqa: F401 (importing it registers the news)
from rules.empires.magic.tables import BY_STAGE
from rules.empires.magic.words import NAMES, POWERS
from rules.empires.pieces import Unit
from rules.empires.policies import policy
from rules.empires.report.names import piece, place, written
from rules.empires.report.reasons import reason
from rules.empires.texts import _
from rules.empires.view import View
from rules.empires.winter.outlook import is_winter_next
from rules.kernel.events import Event
from rules.kernel.report import Item, Items, Paragraph, Section
from rules.kernel.ruleset import Remark
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible


def check(view: View, sheet: Sequence[Order]) -> Iterator[Remark]:
    for order in sheet:
        if order.verb == "CAST":
            try:
                yield from _cast(view, sheet, order)
            except Impossible as why:
                # In late winter, deployment comes first and may yet bring a force there.
                may_change = view.now.stage == "spring" and why.reason == "spell-needs-force"
                if not (may_change and order["hex"] in _deployed(sheet).values()):
                    yield Remark(order, "warning" if may_change else "error", reason(view, why.reason, why.facts))


def _deployed(sheet: Sequence[Order]) -> dict[str, Hex]:
    return {order["force"]: order["hex"] for order in sheet if order.verb == "DEPLOY"}


def _cast(view: View, sheet: Sequence[Order], order: Order) -> Iterator[Remark]:
    aiming.check_order(view, order)
    spell, hex, capital = order["spell"].lower(), order["hex"], aiming.capital_of(view)
    aiming.check_pacts(view, order, aiming.known_victims(view, spell, hex))
    wizard = aiming.caster(view)
    if view.now.stage == "spring":
        moved = _deployed(sheet)
        there = (force for force in view.realm.forces.values() if moved.get(force.id, force.hex) == capital)
        wizard = next(iter(aiming.high_wizards(there)), None)
    if not wizard:
        yield Remark(order, "warning" if view.now.stage == "spring" else "error", reason(view, "no-wizard", {}))
        return
    yield Remark(order, "note", _odds(view, wizard[1], hex))
    if spell in aiming.AIMED_AT_LAND and (view.holds(hex) or aiming.forces_at(view, hex)):
        yield Remark(order, "warning", _("The spell will not spare what is yours at {place}.", place=place(view, hex)))
    if order["spell"] in str(policy(view.realm, wizard[0], "REROLL")).split():
        yield Remark(order, "warning", _("It is in your REROLL policy, so only a second roll can give it."))


def _odds(view: View, wizard: Unit, hex: Hex) -> str:
    needs = aiming.needed(view, wizard, hex)
    if needs > 12:
        return _("{place} is too far from your capital for the spell to work.", place=place(view, hex))
    return _(
        "On {place}, it needs {needs} or more on 2D6: {percent}%.",
        place=place(view, hex),
        needs=needs,
        percent=round(100 * aiming.chances(needs) / 36),
    )


def decisions(view: View, events: Sequence[Event]) -> Iterator[Item]:
    """A wizard who is away, while there is still time to bring him back."""
    wizards = aiming.high_wizards(view.realm.forces.values())
    if not wizards or aiming.caster(view) or not view.holds(capital := aiming.capital_of(view)):
        return
    force = wizards[0][0]
    if view.now.stage == "spring":
        text = _("Its wizard can only cast the spring spell from your capital.")
        yield Item(text, title=piece(force), suggestion=written(f"DEPLOY {force.id} {capital}"))
    elif is_winter_next(view) and force.hex in view.world.board.neighbours(capital):
        text = _("Its wizard can only cast the autumn spell from your capital, and this is the last month.")
        yield Item(text, title=piece(force), suggestion=written(f"MOVE {force.id} {capital}"))


def urgent(view: View, events: Sequence[Event]) -> Iterator[Section]:
    wizards = aiming.high_wizards(view.realm.forces.values())
    if view.now.stage not in BY_STAGE or not wizards:
        return
    # In late winter the wizard may still be deployed to the capital.
    if not (wizard := aiming.caster(view) or (wizards[0] if view.now.stage == "spring" else None)):
        away = _("Your wizard is not in a capital of yours, so you cast no spell this autumn.")
        yield Section(_("Your spell"), (Paragraph(away, "quiet"),))
        return
    example = written(f"POLICY REALM REROLL {'FORGE' if view.now.stage == 'autumn' else 'FAIR-SKIES'}")
    how = _(
        "Your wizard casts one of these spells, given by 1D12. Aim beforehand all those that you would like: one with "
        "no target is rolled again, once. So is any that you list, as in {order}.",
        order=example,
    )
    spells = tuple(_spell(view, wizard[1], spell) for spell in aiming.spells_of(view.now.stage))
    yield Section(_("Your spell"), (Paragraph(how), Items(spells)))


def _spell(view: View, wizard: Unit, spell: str) -> Item:
    title, text = NAMES[spell](), POWERS[spell]()
    if spell in aiming.UNAIMED:
        return Item(text, title=title, details=(_("It needs no order."),))
    if hex := aiming.best_aim(view, wizard, spell):
        line = written(f"CAST {spell.upper()} {hex}")
        return Item(text, title=title, details=(_odds(view, wizard, hex),), suggestion=line)
    start = written(f"CAST {spell.upper()}")
    how = _("You know of no good target. To aim it, write {order} and a hex.", order=start)
    return Item(text, title=title, tone="quiet", details=(how,))


COUNSEL = Counsel(check=check, decisions=decisions, urgent=urgent)
