"""The sea's events as sentences of the dispatch. A fleet has a story of its own, like a force."""

from collections.abc import Iterator

from rules.empires.events.armies import FleetMoved, ShipsChanged
from rules.empires.report.names import place, ships, side
from rules.empires.report.news import News, news
from rules.empires.sea.events import Embarked, SeaBattleFought, SeaBattleHeardOf, SeaWeathered, Squadron
from rules.empires.sea.tables import hits
from rules.empires.texts import _, plural
from rules.empires.view import View


@news.register
def _embarked(event: Embarked, view: View) -> News:
    if event.cause == "repulsed":
        return News(_("Thrown back, it went aboard {fleet} again.", fleet=event.fleet), event.force, "warning")
    headline = _("{force} has put to sea", force=event.force)
    return News(_("It went aboard {fleet}.", fleet=event.fleet), event.force, weight=1, headline=headline)


@news.register
def _weathered(event: SeaWeathered, view: View) -> News:
    if not event.is_storm:
        return News(_("It was far from land, but the weather held."), event.fleet)
    headline = _("A storm struck {fleet}", fleet=event.fleet)
    return News(_("A storm caught it far from land."), event.fleet, "bad", 4, headline)


@news.register
def _fought(event: SeaBattleFought, view: View) -> News:
    where, attacker, defender = place(view, event.hex), event.attacker, event.defender
    opening = _(
        "{attacker}, with {ships}, fell upon {defender}, with {others}.",
        attacker=side(view, attacker.realm),
        ships=ships(attacker.ships),
        defender=side(view, defender.realm),
        others=ships(defender.ships),
    )
    text = " ".join([opening, _losses(view, attacker), _losses(view, defender), _ending(view, event)])
    title, details = _("Sea battle at {place}", place=where), tuple(_rounds(view, event))
    if event.winner == view.viewer:
        return News(text, "", "good", 7, _("Victory at sea, at {place}", place=where), title, details)
    return News(
        text, "", "bad", 7, _("Defeat at sea, at {place}", place=where) if event.winner else title, title, details
    )


def _losses(view: View, squadron: Squadron) -> str:
    if not squadron.lost:
        return _("{realm} lost no ship.", realm=side(view, squadron.realm))
    return _("{realm} lost {ships}.", realm=side(view, squadron.realm), ships=ships(squadron.lost))


def _ending(view: View, event: SeaBattleFought) -> str:
    if not event.winner:
        return _("Not a ship was left afloat.")
    loser = event.defender if event.winner == event.attacker.realm else event.attacker
    if loser.lost == loser.ships:
        return _("{realm} was left alone on the water.", realm=side(view, event.winner))
    if event.is_trapped:
        return _("{realm} was beaten, found the way home barred, and lost every ship.", realm=side(view, loser.realm))
    if event.attacker.lost == event.defender.lost:
        return _("Losses being equal, the attacker fell back.")
    return _("{realm} was beaten, and fell back.", realm=side(view, loser.realm))


def _rounds(view: View, event: SeaBattleFought) -> Iterator[str]:
    for number in range(len(event.attacker.throws)):
        for squadron in event.attacker, event.defender:
            yield plural(
                "Round {round}: {realm} rolled {faces}, for {n} hit.",
                "Round {round}: {realm} rolled {faces}, for {n} hits.",
                hits(squadron.throws[number]),
                round=number + 1,
                realm=side(view, squadron.realm),
                faces=", ".join(map(str, squadron.throws[number])),
            )
    yield _("Each ship rolls 1D6, and each 5 or 6 sinks an enemy ship.")


@news.register
def _heard_of(event: SeaBattleHeardOf, view: View) -> News:
    realms = {"attacker": side(view, event.attacker), "defender": side(view, event.defender)}
    if event.winner == event.attacker:
        text = _("{attacker} attacked {defender} at sea, at {hex}, and won.", hex=event.hex, **realms)
    elif event.winner:
        text = _("{attacker} attacked {defender} at sea, at {hex}, and lost.", hex=event.hex, **realms)
    else:
        text = _("{attacker} attacked {defender} at sea, at {hex}, and both were sunk.", hex=event.hex, **realms)
    return News(text, is_public=True)


# These two events are told by other parts too, for causes of their own.
_other_moves, _other_ships = news.dispatch(FleetMoved), news.dispatch(ShipsChanged)


@news.register
def _sailed(event: FleetMoved, view: View) -> News | None:
    if event.cause == "sail":
        return News(_("It sailed to {place}.", place=place(view, event.to)), event.fleet)
    if event.cause == "beaten":
        return News(_("It fell back to {place}.", place=place(view, event.to)), event.fleet, "warning")
    return _other_moves(event, view)


@news.register
def _sunk(event: ShipsChanged, view: View) -> News | None:
    if event.cause not in ("storm", "sea battle"):
        return _other_ships(event, view)
    return News(_("It lost {ships}.", ships=ships(-event.change)), event.fleet, "bad")
