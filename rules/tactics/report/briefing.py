"""What a player is told once: how the game is won, and how to fill in the set-up sheet."""

from collections.abc import Iterator

from rules.kernel.languages import all_of
from rules.kernel.report import Block, Grid, Item, Items, Paragraph
from rules.tactics import words
from rules.tactics.names import POWER_WORDS
from rules.tactics.report.holdings import price_list
from rules.tactics.tables import DEFAULT_INFANTRY, POWER_COST, POWERS
from rules.tactics.texts import _
from rules.tactics.view import View


def mission(view: View) -> Iterator[Block]:
    if view.viewer not in view.sides:
        return
    rivals = []
    for id, side in view.sides.items():
        hq = next(
            (cell for cell, each in view.buildings.items() if each.owner == id and view.ground[cell].name == "hq"), ""
        )
        if id != view.viewer:
            rivals.append(_("{side} (HQ at {cell})", side=side.name, cell=hq) if hq else side.name)
    has_hqs = any(view.ground[cell].name == "hq" and each.owner for cell, each in view.buildings.items())
    aim = (
        _("A side is out when it loses its HQ or its last unit.")
        if has_hqs
        else _("A side is out when it loses its last unit.")
    )
    limit = _("After round {rounds}, the best score wins.", rounds=view.rules.rounds)
    yield Paragraph(" ".join([_("You face {rivals}.", rivals=all_of(rivals)), aim, limit]))
    how = [
        _("Each turn, every unit can move and then fire. Whoever is hit fires back with what is left, so strike first.")
    ]
    if view.rules.mode == "conquest":
        how.append(_("Infantry captures buildings in two turns, and buildings pay for new units."))
    if view.rules.fog:
        how.append(_("The dark cells are out of your sight, and may hide enemies."))
    yield Paragraph(" ".join(how))


def set_up(view: View) -> Iterator[tuple[str, list[Block]]]:
    """Sections, with their titles."""
    if view.stage != "setup" or not view.is_to_play:
        return
    if view.rules.generals:
        text = _(
            "List the generals that you would like, best first. Each has a power, "
            "which you can use once you have destroyed enemies worth {cost}.",
            cost=POWER_COST,
        )
        choice = Item(text, suggestion=words.written("GENERAL BLITZ MEDIC ASSAULT"), rule="tactics.general.choice")
        rows = tuple((str(POWER_WORDS[power]), words.POWER_EFFECTS[power]()) for power in POWERS)
        yield _("Choose your general"), [Items((choice,)), Grid((_("General"), _("Power")), rows)]
    if view.rules.mode == "war":
        yield _("Deploy your army"), list(_deployment(view))


def _deployment(view: View) -> Iterator[Block]:
    taken = {unit.cell for unit in view.units.values()}
    zone = [cell for cell in view.ground.board if view.zones.get(cell) == view.viewer]
    example = next((cell for cell in zone if cell not in taken and "tracks" in view.ground[cell].costs), "")
    text = _(
        "You have {funds} to spend, in secret, on one unit for each cell of your zone: "
        "the outlined cells from {first} to {last}. "
        "Nothing can be bought later, and what you leave is lost. If you buy nothing, you get {n} infantry.",
        funds=view.funds,
        first=zone[0],
        last=zone[-1],
        n=DEFAULT_INFANTRY,
    )
    yield Items((Item(text, suggestion=example and words.written(f"BUY TANK {example}"), rule="tactics.setup.war"),))
    yield price_list(
        [kind for kind in words.for_sale(view) if any(kind.gear in view.ground[cell].costs for cell in zone)]
    )
