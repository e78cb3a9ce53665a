"""What a card or an event does, spelled out from its data, so that an author need not write it."""

from collections.abc import Iterable, Iterator

from rules.kernel.languages import all_of, capitalised, one_of
from rules.kernel.seats import SeatId
from rules.operations import words
from rules.operations.scenario import BOTH, ENEMY, OWN, TARGET, Card, Condition, Effect, Target
from rules.operations.texts import _, lazy, plural
from rules.operations.words import Game

_STATS = {
    "attack": lazy("attack {n}"),
    "defence": lazy("defence {n}"),
    "move": lazy("movement {n}"),
    "morale": lazy("morale {n}"),
    "range": lazy("supply range {n}"),
    "siege": lazy("surrender rolls {n}"),
}
_DOMAINS = {"land": lazy("land units"), "air": lazy("aircraft"), "sea": lazy("ships")}
_PHASES = {
    "cards": lazy("Acts as your half opens"),
    "reinforcements": lazy("Acts with your reinforcements"),
    "movement": lazy("Acts before your moves"),
    "battle": lazy("For one battle"),
    "end": lazy("Acts as your half ends"),
}


def card_text(game: Game, card: Card, owner: SeatId) -> str:
    is_battle = card.phase == "battle"
    target: Target = "none" if is_battle else card.target
    tests = [condition(game, each, owner, owner) for each in card.when]
    parts = [
        f"{_PHASES[card.phase]()}.",
        effects(game, card.effects, owner, aim(target), is_battle=is_battle) + needs(target),
        _("Only if {conditions}.", conditions=all_of(tests)) if tests else "",
        _("Once only.") if card.once else "",
    ]
    return " ".join(filter(None, parts))


def aim(target: Target) -> str:
    """What stands for a target that has yet to be picked."""
    return "" if target == "none" else TARGET


def needs(target: Target) -> str:
    asked = {"none": "", "region": _("Name a region."), "unit": _("Name a unit of yours.")}[target]
    return asked and f" {asked}"


def effects(game: Game, all: Iterable[Effect], owner: SeatId, target: str = "", *, is_battle: bool = False) -> str:
    """A sentence each. A flag means nothing to a player until something hangs on it."""
    shown = (each for each in all if each.do != "set_flag")
    return " ".join(f"{capitalised(_effect(game, each, owner, target, is_battle))}." for each in shown)


def lasting(game: Game, effect: Effect) -> str:
    """One that is in force, without its duration."""
    return capitalised(_upon(game, effect, "", "")) + "."


def _effect(game: Game, effect: Effect, owner: SeatId, target: str, is_battle: bool) -> str:
    if effect.do == "set_link":
        one, other = (_region(game, end) for end in effect.between)
        return _("from {one} to {other}: {link}", one=one, other=other, link=words.link_name(game, effect.kind))
    if effect.do == "end_game":
        side = _side(game, effect.side, owner)
        return _("victory for {side}", side=side) if effect.side else _("the game ends, on points")
    text = _upon(game, effect, owner, target)
    if effect.do in ("modify", "first_fire", "reveal") and (effect.turns or not is_battle):
        return plural("{effect}, for {n} turn", "{effect}, for {n} turns", effect.turns or 1, effect=text)
    return text


def _upon(game: Game, effect: Effect, owner: SeatId, target: str) -> str:
    """The side goes without saying if it is the owner."""
    text, limits = _deed(game, effect), ", ".join(_limits(game, effect))
    text += f" ({limits})" if limits else ""
    place = target if effect.region in ("", TARGET) else effect.region
    if effect.entries:
        text = _("{effect} at {region}", effect=text, region=one_of(_region(game, id) for id in effect.entries))
    elif place and effect.do not in ("replacements", "draw", "vp") and effect.stat != "range":
        at = _("{effect} at {region}", effect=text, region=words.region_name(game, place))
        text = _("{effect} at the target", effect=text) if place == TARGET else at
    if owner and effect.side in ("", OWN, owner):
        return text
    return _("{side}: {deed}", side=_side(game, effect.side, owner), deed=text)


def _deed(game: Game, effect: Effect) -> str:
    n = effect.n
    match effect.do:
        case "modify":
            return _STATS[effect.stat or "attack"](n=words.signed(n))
        case "first_fire":
            return _("first fire")
        case "damage":
            return _("each unit loses {n} HP", n=n)
        case "replacements":
            return plural("{points} replacement", "{points} replacements", abs(n), points=words.signed(n))
        case "reinforce":
            return _("reinforced by {units}", units=words.tally(game, [effect.type] * n))
        case "draw":
            return plural("draw {n} card", "draw {n} cards", n)
        case "vp":
            return plural("{points} victory point", "{points} victory points", abs(n), points=words.signed(n))
    return _("sight of the enemy")


def _limits(game: Game, effect: Effect) -> Iterator[str]:
    if effect.nation:
        yield words.nation_name(game, effect.nation)
    if effect.domain:
        yield _DOMAINS[effect.domain]()
    if effect.trait:
        yield words.TRAIT_NAMES[effect.trait]()


def condition(game: Game, test: Condition, owner: SeatId, reader: SeatId = "") -> str:
    side, parts = _side(game, test.side, owner), []
    is_you = bool(reader) and (owner if test.side in ("", OWN) else test.side) == reader
    if isinstance(test.turn, int):
        parts.append(_("it is turn {turn}", turn=test.turn))
    elif test.turn:
        parts.append(_("it is turn {first} to {last}", first=test.turn[0], last=test.turn[1]))
    if test.owns:
        regions = all_of(_region(game, id) for id in test.owns)
        parts.append(
            _("you hold {regions}", regions=regions)
            if is_you
            else _("{side} holds {regions}", side=side, regions=regions)
        )
    if test.terrain:
        names = one_of(words.terrain_name(game, key).lower() for key in test.terrain)
        parts.append(_("the terrain is {terrain}", terrain=names))
    if test.has_trait:
        trait = words.TRAIT_NAMES[test.has_trait]()
        theirs = _("{side} has a unit with “{trait}”", side=side, trait=trait)
        parts.append(_("you have a unit with “{trait}”", trait=trait) if is_you else theirs)
    if test.flag:
        parts.append(_("“{flag}” is in force", flag=test.flag.replace("_", " ")))
    if test.vp is not None:
        theirs = _("{side} has {n} points or more", side=side, n=test.vp)
        parts.append(_("you have {n} points or more", n=test.vp) if is_you else theirs)
    text = all_of(parts or [_("the game is under way")])
    return _("it is not so that {condition}", condition=text) if test.negated else text


def _region(game: Game, id: str) -> str:
    return _("the target") if id == TARGET else words.region_name(game, id)


def _side(game: Game, side: str, owner: SeatId) -> str:
    if side == BOTH or (not owner and side in ("", OWN, ENEMY)):
        return _("each side")
    return words.side_name(
        game, {"": owner, OWN: owner, ENEMY: game.world.enemy_of(owner) if owner else ""}.get(side, side)
    )
