"""What a player is told once: the mission, and the types of unit."""

from collections.abc import Iterator

from msgspec.structs import asdict

from rules.kernel.languages import one_of
from rules.kernel.report import Block, Grid, Paragraph
from rules.operations import effect_words, words
from rules.operations.tables import GARRISON, Defaults, UnitType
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
    aims = [_("After turn {turns}, the side with more points wins.", turns=view.world.frame.turns)]
    for side, camp in view.world.camps.items():
        if tests := [effect_words.condition(view, test, side) for test in camp.sudden_death]:
            won = _("You win at once if {test}.", test=one_of(tests))
            aims.append(won if side == view.viewer else _("You lose at once if {test}.", test=one_of(tests)))
    yield Paragraph(" ".join(aims))
    usual = asdict(Defaults())
    if changes := [f"{key} = {n}" for key, n in asdict(view.world.defaults).items() if n != usual[key]]:
        yield Paragraph(
            _("This scenario changes numbers of the rulebook: {changes}.", changes=", ".join(changes)), "quiet"
        )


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
