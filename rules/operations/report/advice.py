"""What there is to decide: choices, dangers and cards."""

from collections.abc import Iterator

from rules.kernel.languages import all_of
from rules.kernel.report import Item
from rules.operations import effect_words, words
from rules.operations.routes import land_neighbours
from rules.operations.stacks import is_cut_off
from rules.operations.state import Side, State
from rules.operations.tables import BESIEGERS
from rules.operations.texts import _, plural, say
from rules.operations.view import View
from rules.operations.words import spelt

LAST_TURNS = 2


def advice(view: View, state: State) -> Iterator[Item]:
    """`state` is the game as the viewer imagines it."""
    own = state.sides[view.viewer]
    yield from _choices(view, own)
    yield from _threats(view, state)
    if view.world.plays("supply", view.turn):
        yield from _supply(view, own)
    yield from _sieges(view, state)
    yield from _replacements(view, own)
    if (left := view.world.frame.turns - view.turn + 1) <= LAST_TURNS:
        text = plural("This is your last turn.", "You have {n} turns left, with this one.", left)
        yield Item(text, tone="warning", rule="operations.victory.points")


def _choices(view: View, own: Side) -> Iterator[Item]:
    for id, name in own.choices.items():
        incident = view.incidents[name]
        options = [
            f"{number}. {say(option.name)} · "
            + effect_words.effects(view, option.effects, own.id, effect_words.aim(option.target))
            + effect_words.needs(option.target)
            for number, option in enumerate(incident.options, 1)
        ]
        text = "\n".join([*options, _("With no answer, you take the first.")])
        yield Item(text, f"{id} {say(incident.name)}", tone="warning", suggestion=spelt(view, f"CHOOSE {id} 1"))


def _threats(view: View, state: State) -> Iterator[Item]:
    """To regions whose loss would end the game."""
    enemy = view.world.enemy_of(view.viewer)

    def is_threatened(id: str) -> bool:
        near = {id, *(far for there in land_neighbours(state, id) for far in (there, *land_neighbours(state, there)))}
        return view.holder(id) == view.viewer and any(view.owners[there] == enemy for there in near)

    for test in view.world.camps[enemy].sudden_death:
        if not test.negated and (names := [words.region_name(view, id) for id in test.owns if is_threatened(id)]):
            near = _("The enemy is within two regions of {regions}.", regions=all_of(names))
            loss = _("You lose at once if {test}.", test=effect_words.condition(view, test, enemy))
            yield Item(f"{near} {loss}", tone="bad", rule="operations.victory.sudden")


def _supply(view: View, own: Side) -> Iterator[Item]:
    short: dict[str, list[str]] = {}
    for unit in own.units.values():
        if is_cut_off(view, unit.region) and view.world.types[unit.type].domain != "sea" and not unit.is_inside:
            short.setdefault(unit.region, []).append(unit.id)
    for region, ids in short.items():
        text = _("{units} will fail this turn's check. Get back into supply, or open a path to it.", units=all_of(ids))
        title = _("{region} is out of supply", region=words.region_name(view, region))
        yield Item(text, title, tone="warning", rule="operations.supply.attrition")


def _sieges(view: View, state: State) -> Iterator[Item]:
    for id, fortress in view.fortresses.items():
        if not state.is_besieged(id):
            continue
        title = _("Siege of {region}", region=words.region_name(view, id))
        if fortress.holder == view.viewer:
            text = _("Your fortress may surrender at any turn. Attack the besiegers to relieve it.")
            yield Item(text, title, tone="warning", rule="operations.siege.surrender")
        else:
            text = _("With {n} combat units outside, you roll for its surrender. Or you can storm it.", n=BESIEGERS)
            yield Item(text, title, suggestion=spelt(view, f"ASSAULT {id}"), rule="operations.siege.assault")


def _replacements(view: View, own: Side) -> Iterator[Item]:
    types, points = view.world.types, spendable(view, own)
    hurt = [
        u for u in own.units.values() if u.hp < types[u.type].hp and not is_cut_off(view, u.region) and not u.is_inside
    ]
    if hurt and points and view.world.plays("replacements", view.turn):
        worst = min(hurt, key=lambda unit: unit.hp - types[unit.type].hp)
        text = plural(
            "You have {n} replacement this turn. Under strength: {units}.",
            "You have {n} replacements this turn. Under strength: {units}.",
            points,
            units=", ".join(f"{unit.id} {unit.hp}/{types[unit.type].hp}" for unit in hurt),
        )
        yield Item(text, suggestion=spelt(view, f"REPLACE {worst.id}"))


def spendable(view: View, own: Side) -> int:
    """With this turn's income, which comes before the points are spent."""
    return sum(own.replacements.values()) + view.world.camps[own.id].replacements


def hand(view: View, own: Side) -> Iterator[Item]:
    for id, name in own.hand.items():
        card = view.world.cards[name]
        text = effect_words.card_text(view, card, own.id)
        yield Item(text, f"{id} {say(card.name)}", details=(say(card.text),) if card.text else ())
