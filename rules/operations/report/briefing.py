"""What a player is told once: the mission, and the types of unit."""

from collections.abc import Iterator
from functools import reduce

from rules.kernel.report import Block, Grid, Paragraph
from rules.operations import effect_words, words
from rules.operations.report.house_rules import house_rules
from rules.operations.tables import GARRISON, UnitType
from rules.operations.texts import _, say
from rules.operations.view import View


def mission(view: View) -> Iterator[Block]:
    if not view.own:
        return
    enemy = view.world.enemy_of(view.viewer)
    roles = _(
        "Your side: {own}. The enemy: {enemy}, played by {player}.",
        own=words.side_name(view, view.viewer),
        enemy=words.side_name(view, enemy),
        player=view.sides[enemy].name,
    )
    yield Paragraph(f"{roles} {say(view.world.camps[view.viewer].briefing)}".strip())
    aims = [_("After game turn {turns}, the side with more points wins.", turns=view.world.frame.turns)]
    for side in view.viewer, enemy:
        if tests := [
            effect_words.condition(view, test, side, view.viewer) for test in view.world.camps[side].sudden_death
        ]:
            test = reduce(lambda one, other: _("{one}, or if {other}", one=one, other=other), tests)
            aims.append(
                _("You win at once if {test}.", test=test)
                if side == view.viewer
                else _("You lose at once if {test}.", test=test)
            )
    yield Paragraph(" ".join(aims))
    if changes := list(house_rules(view.world.defaults)):
        yield Paragraph("\n".join([_("This scenario changes the rulebook's numbers:"), *changes]), "quiet")


def types(view: View) -> Iterator[Block]:
    yield Paragraph(
        _("Factors are attack, defence and movement. A die of 0 to 9 hits at the factor or below."), "quiet"
    )
    rows = tuple(
        (_named(view, key, kind), words.factors(kind), kind.morale, kind.hp, kind.stacking)
        for key, kind in view.world.types.items()
        if key != GARRISON
    )
    yield Grid((_("Type"), _("Factors"), _("Morale"), _("HP"), _("Size")), rows)


def _named(view: View, key: str, kind: UnitType) -> str:
    name = words.type_name(view, key)
    traits = [words.TRAIT_NAMES[trait]() for trait in kind.traits]
    traits = [trait for trait in traits if trait.casefold() != name.casefold()]
    traits += [_("combat {n}", n=words.signed(kind.combat_bonus))] if kind.combat_bonus else []
    traits += [_("morale {n}", n=words.signed(kind.morale_bonus))] if kind.morale_bonus else []
    return f"{name} ({', '.join(traits)})" if traits else name
