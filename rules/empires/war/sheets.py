"""The battle sheet: all that is needed to play a battle at the table, and how its result stands."""

from collections.abc import Iterator, Sequence

from rules.empires.report import names
from rules.empires.report.names import side, written
from rules.empires.texts import _, lazy, plural
from rules.empires.view import View
from rules.empires.war.events import ResultAnswered
from rules.empires.war.news import SCALES, battle_title
from rules.empires.war.ratings import ALLY_PERCENT
from rules.empires.war.results import must_play_on, own_battles
from rules.empires.war.state import Battle, Outcome, Party
from rules.kernel.engagements import ATTACKER
from rules.kernel.events import Event
from rules.kernel.hosts import host_title
from rules.kernel.languages import all_of, capitalised
from rules.kernel.report import Block, Item, Items, Lines, Paragraph, Report, Section
from rules.kernel.seats import REFEREE

_TERRAIN = {
    "mountain": lazy("mountains"),
    "river": lazy("a river"),
    "coast": lazy("the coast"),
    "plains": lazy("plains"),
}
_ANSWERS = {
    "claim": lazy("{who} reported a result for {place}"),
    "agree": lazy("{who} agreed on the result at {place}"),
    "dispute": lazy("{who} disputed the result at {place}"),
    "concede": lazy("{who} conceded at {place}"),
    "auto": lazy("{who} asked for an automatic battle at {place}"),
    "played": lazy("The battle at {place} has been played out"),
    "unplayed": lazy("The battle at {place} goes to the dice"),
}


def battle_sheets(view: View, events: Sequence[Event]) -> Iterator[Section]:
    if view.now.stage != "battles":
        return
    for battle in (battle for battle in view.war.battles if battle.concerns(view.viewer)):
        yield Section(battle_title(view, battle.kind, battle.hex), (facts(view, battle), *_standing(view, battle)))
    waiting = _("The month is paused while battles are played. It goes on as soon as every result is in.")
    blocks: list[Block] = [Paragraph(waiting)]
    if held := view.war.held_orders.get(view.viewer):
        blocks += [Paragraph(_("These orders of yours will be carried out then:")), Lines(tuple(map(written, held)))]
    yield Section(_("The pause"), tuple(blocks))


def notice(view: View, events: Sequence[Event]) -> Report | None:
    answers = [event for event in events if isinstance(event, ResultAnswered)]
    owed = [b for b in own_battles(view) if (b.needs_referee if view.viewer == REFEREE else view.viewer in b.awaits)]
    battles = [battle for battle in own_battles(view) if battle.hex in {answer.hex for answer in answers}] or owed
    if not battles:
        return None
    if answers:
        by = answers[-1].by
        who = side(view, by) if by in view.banners else _("The referee")
        headline = _ANSWERS[answers[-1].answer](who=who, place=names.place(view, answers[-1].hex))
    else:
        headline = plural("A battle awaits your word", "{n} battles await your word", len(battles))
    sections = [
        Section(
            battle_title(view, battle.kind, battle.hex),
            (
                *([] if answers else [Items(tuple(_party(view, battle, n) for n in (0, 1)))]),
                *_standing(view, battle),
            ),
        )
        for battle in battles
    ]
    return Report(headline, tuple(sections), headline)


def facts(view: View, battle: Battle) -> Items:
    return Items((*(_party(view, battle, n) for n in (0, 1)), _ground(view, battle)))


def _party(view: View, battle: Battle, n: int) -> Item:
    party = battle.sides[n]
    role = (
        _("Attacker: {realm}", realm=_owner(view, party))
        if n == ATTACKER
        else _("Defender: {realm}", realm=_owner(view, party))
    )
    text = _("{points}, of which {troops} are troops.", points=names.points(party.points), troops=party.troop_points)
    details = []
    if party.allies:
        allies = all_of(side(view, ally) for ally in party.allies)
        if party.allies_arrive:
            counted = lazy("That counts the forces of {allies}, which arrive after turn {n}.")
            text += " " + counted(allies=allies, n=party.allies_arrive)
        elif battle.host:
            counted = lazy("That counts the forces of {allies}, which fight at {n}% of their points.")
            text += " " + counted(allies=allies, n=ALLY_PERCENT)
        else:
            text += " " + _("That counts the forces of {allies}.", allies=allies)
    if party.heroes:
        heroes = (
            _("{name} ({id}, level {level})", name=h.name or _("a character"), id=h.id, level=h.level)
            for h in party.heroes
        )
        details.append(_("Led by {leaders}.", leaders=all_of(heroes)))
    for realm, id in party.forces:
        if force := view.realms[realm].forces.get(id):
            details += [f"{names.piece(force)} · {line}" for line in names.troops(force)]
    for realm in () if party.forces else (party.owner, *party.allies):
        if (intel := view.knowledge.strength(battle.hex, realm)) and intel.units:
            details.append(names.units_seen(tuple(unit for unit in intel.units if unit.category != "character")))
    return Item(text, title=role, details=tuple(details))


def _owner(view: View, party: Party) -> str:
    if party.speaker not in ("", party.owner):
        return _("{realm}, played by {player}", realm=side(view, party.owner), player=side(view, party.speaker))
    faction = view.banners[party.owner].faction if party.owner in view.banners else ""
    return ", ".join(filter(None, [side(view, party.owner), faction]))


def _ground(view: View, battle: Battle) -> Item:
    tile, seen = view.world.tiles[battle.hex], view.at(battle.hex)
    features = [_("a deep river") if tile.deep else _TERRAIN[tile.terrain]()]
    features += [_("woods")] if tile.forest else []
    features += [names.a_settlement(seen.settlement)] if seen.settlement and seen.feeds else []
    text = capitalised(all_of(features)) + "."
    if battle.kind == "assault":
        text += " " + _("The defender is behind the walls.")
    if view.scenario.lists == "free" and not battle.host:
        text += " " + _("Each side writes a list of its own up to its points.")
    return Item(text, title=_("The ground"))


def _standing(view: View, battle: Battle) -> Iterator[Block]:
    n, is_referee = battle.side_of(view.viewer), view.viewer == REFEREE
    if battle.settled:
        yield Paragraph(_("Settled: {result}", result=result_in_words(view, battle, battle.settled)), "good")
        return
    if battle.mode == "auto":
        yield Paragraph(_("This battle will be fought automatically when the month goes on."))
        return
    for by, claim in battle.claims.items():
        who = side(view, battle.sides[by].speaker)
        yield Paragraph(_("{who} reports: {result}", who=who, result=result_in_words(view, battle, claim)))
    if is_referee:
        yield Paragraph(_("Send the result. LOST is the attacker's fallen points, and KILLED the defender's."))
        yield from _to_fill(battle, view.banners[battle.sides[0].owner].seat)
        yield Paragraph(_("Or have it fought automatically:"))
        yield Lines((written(f"RESULT {battle.hex} AUTO"),))
    elif n is None:
        yield Paragraph(in_allys_hands(battle), "quiet")
    elif battle.is_being_played:
        yield Paragraph(how_it_is_played(battle))
        yield from (Paragraph(wish) for wish in wishes(view, battle, n))
        yield from _ways_out_of_game(view, battle, n)
    elif battle.needs_referee:
        yield Paragraph(_("The referee will enter the result."), "warning" if battle.is_disputed else "plain")
        if 1 - n in battle.claims:
            yield Paragraph(_("You can still accept your opponent's with:"))
            yield Lines((written(f"AGREE {battle.hex}"),))
    elif 1 - n in battle.claims:
        yield Paragraph(
            _("Give one of these orders. If you say nothing, that result stands at the deadline."), "warning"
        )
        where = f" {battle.hex}" if sum(other.is_open for other in own_battles(view)) > 1 else ""
        yield Lines((written(f"AGREE{where}"), written(f"DISPUTE{where}")))
    elif n in battle.claims:
        yield Paragraph(
            _("Your opponent has been asked to agree. If they say nothing, your result stands at the deadline.")
        )
    else:
        if battle.want_auto:
            who = side(view, battle.sides[battle.want_auto[0]].speaker)
            yield Paragraph(_("{who} would rather have it fought automatically, which takes both sides.", who=who))
        yield Paragraph(
            _("Play the battle, then either of you sends this line. LOST is your fallen points, and KILLED is theirs.")
        )
        yield from _to_fill(battle, view.banners[view.viewer].seat)
        yield Paragraph(
            _(
                "With no result by the deadline, it is fought automatically. "
                "You may also concede a major defeat, or both ask for an automatic battle now:"
            )
        )
        yield Lines((written(f"RESULT {battle.hex} CONCEDE"), written(f"RESULT {battle.hex} AUTO")))


def _ways_out_of_game(view: View, battle: Battle, n: int) -> Iterator[Block]:
    concede = written(f"RESULT {battle.hex} CONCEDE")
    if must_play_on(view, battle, n):
        yield Paragraph(_("To end it sooner, concede a major defeat:"), "quiet")
        yield Lines((concede,))
    else:
        yield Paragraph(_("To end it sooner, concede a major defeat, or both ask for an automatic battle:"), "quiet")
        yield Lines((concede, written(f"RESULT {battle.hex} AUTO")))


def in_allys_hands(battle: Battle) -> str:
    if battle.is_being_played:
        return _(
            "Your ally commands in this battle, which is played as a game of {game}.", game=host_title(battle.host)
        )
    return _("Your ally reports this battle.")


def how_it_is_played(battle: Battle) -> str:
    return _(
        "This battle is played as a game of {game}, with reports and deadlines of its own. "
        "Its result comes back by itself. If it is unfinished at the deadline, the dice decide.",
        game=host_title(battle.host),
    )


def wishes(view: View, battle: Battle, n: int) -> Iterator[str]:
    if n in battle.want_auto:
        yield _("You have asked for the dice, which takes both sides.")
    elif battle.want_auto:
        who = side(view, battle.sides[1 - n].speaker)
        yield _("{who} would rather have it fought automatically, which takes both sides.", who=who)


def _to_fill(battle: Battle, example_winner: str) -> Iterator[Block]:
    yield Lines((_("RESULT {hex} WINNER ... MINOR LOST ... KILLED ...", hex=battle.hex),))
    heroes = [hero.id for party in battle.sides for hero in party.heroes]
    advice = _(
        "Name the winner, such as {name}, then MINOR, MAJOR or MASSACRE. "
        "For a draw, write DRAW in place of those three words.",
        name=example_winner,
    )
    if heroes:
        advice += " " + _("If characters fell, add their ids or names, as in FALLEN {id}.", id=heroes[-1])
    yield Paragraph(advice, "quiet")


def result_in_words(view: View, battle: Battle, outcome: Outcome) -> str:
    owners = [side(view, party.owner) for party in battle.sides]
    scale = SCALES[outcome.scale]()
    text = (
        f"{scale}."
        if outcome.winner is None
        else _("{scale} for {winner}.", scale=scale, winner=owners[outcome.winner])
    )
    text += " " + _(
        "Points fallen: {attacker_points} for {attacker}, {defender_points} for {defender}.",
        attacker=owners[0],
        defender=owners[1],
        attacker_points=outcome.fallen[0],
        defender_points=outcome.fallen[1],
    )
    if heroes := [battle.sides[n].heroes[place] for n, place in outcome.heroes]:
        text += " " + _("Characters fallen: {names}.", names=all_of(hero.name or hero.id for hero in heroes))
    return text
