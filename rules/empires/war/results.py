"""What players and the referee say of a battle played away from the mail. All of it is judged from a view."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.empires.lands import INDEPENDENT
from rules.empires.state import State
from rules.empires.view import View, view
from rules.empires.war.events import Answer, ResultAnswered
from rules.empires.war.state import Battle, Outcome
from rules.kernel.engagements import ATTACKER, Scale
from rules.kernel.events import Event
from rules.kernel.seats import REFEREE
from rules.kernel.verbs import Order
from rules.kernel.verdicts import Impossible

VERBS = ("RESULT", "AGREE", "DISPUTE")
# Percent of the troops who fall when a side concedes: the loser's, then the winner's.
CONCEDED = 50, 10

_ANSWERS: dict[str, Answer] = {"AGREE": "agree", "DISPUTE": "dispute", "CONCEDE": "concede", "AUTO": "auto"}
_SCALES: dict[str, Scale] = {"DRAW": "draw", "MINOR": "minor", "MAJOR": "major", "MASSACRE": "massacre"}


def react(state: State, seat: str, act: Order) -> Iterator[Event]:
    try:
        answer, battle = answered(view(state, seat), act)
    except Impossible:
        return  # the receipt has said why
    yield answer_event(battle, seat, answer)


def answer_event(battle: Battle, by: str, answer: Answer) -> ResultAnswered:
    return ResultAnswered(
        audience=tuple(party.speaker for party in battle.sides if party.speaker),
        hex=battle.hex,
        by=by,
        answer=answer,
        mode=battle.mode,
        claims=battle.claims,
        want_auto=battle.want_auto,
        is_disputed=battle.is_disputed,
        settled=battle.settled,
    )


def own_battles(known: View) -> list[Battle]:
    """Those on which the viewer has a say."""
    return [
        battle for battle in known.war.battles if known.viewer == REFEREE or battle.side_of(known.viewer) is not None
    ]


def must_play_on(known: View, battle: Battle, side: int) -> bool:
    """A bot cannot tell from here how its game stands, so it would only ever be asked for the dice by a loser."""
    return battle.mode == "linked" and known.banners[battle.sides[1 - side].speaker].is_bot


def answered(known: View, order: Order) -> tuple[Answer, Battle]:
    """The battle as the order would leave it."""
    battle, answer = _battle(known, order), _ANSWERS.get(order["answer"] or order.verb, "claim")
    side = battle.side_of(known.viewer)
    if side is None:
        if answer == "auto":
            return answer, replace(battle, mode="auto", settled=None)
        return answer, replace(battle, settled=_claim(battle, ATTACKER, order))
    if not battle.is_open:
        raise Impossible("battle-settled", hex=battle.hex)
    if battle.mode == "referee" and answer not in ("concede", "auto"):
        raise Impossible("referee-decides", hex=battle.hex)
    is_asked = 1 - side in battle.want_auto
    if battle.mode == "linked" and answer not in ("concede", "auto") and not (answer == "agree" and is_asked):
        raise Impossible("game-decides", hex=battle.hex)

    theirs = battle.claims.get(1 - side)
    if answer == "claim":
        claim = _claim(battle, side, order)
        if claim == theirs:
            return "agree", replace(battle, settled=claim)
        disputed = battle.is_disputed or theirs is not None
        return answer, replace(battle, claims={**battle.claims, side: claim}, want_auto=(), is_disputed=disputed)
    # Conceding must not be a way out of a worse defeat that is already on the table.
    if theirs and (answer == "agree" or (answer == "concede" and theirs.winner == 1 - side)):
        return "agree", replace(battle, settled=theirs)
    if answer == "concede":
        return answer, replace(battle, settled=_concession(battle, side))
    if answer != "dispute" and is_asked:
        return "auto", replace(battle, mode="auto")
    if answer == "auto":
        if must_play_on(known, battle, side):
            raise Impossible("bot-plays-on", hex=battle.hex)
        return answer, replace(battle, want_auto=(side,))
    if theirs is None:
        raise Impossible("no-claim", hex=battle.hex)
    return answer, replace(battle, is_disputed=True)


def _battle(known: View, order: Order) -> Battle:
    battles = [battle for battle in own_battles(known) if order["hex"] in ("", battle.hex)]
    if not battles:
        raise Impossible("no-battle-there", hex=order["hex"]) if order["hex"] else Impossible("no-battle")
    # The referee may correct a settled one, so must say which.
    meant = [battle for battle in battles if battle.is_open] or (battles if known.viewer == REFEREE else battles[:1])
    if len(meant) > 1:
        raise Impossible("which-battle", hexes=", ".join(battle.hex for battle in meant))
    return meant[0]


def _claim(battle: Battle, side: int, order: Order) -> Outcome:
    if not order["scale"] or (order["scale"] == "DRAW") == bool(order["winner"]):
        raise Impossible("winner-or-draw")
    winner = None
    if named := {"INDEPENDENT": INDEPENDENT, "ME": battle.sides[side].owner}.get(order["winner"], order["winner"]):
        winner = next(
            (n for n, party in enumerate(battle.sides) if named in (party.owner, party.speaker, *party.allies)), None
        )
        if winner is None:
            raise Impossible("not-in-battle", realm=named, hex=battle.hex)

    lost, killed = order.number("lost"), order.number("killed")
    if lost is None or killed is None:
        raise Impossible("fallen-missing")
    fallen = (lost, killed) if side == ATTACKER else (killed, lost)
    for party, points in zip(battle.sides, fallen, strict=True):
        if points > party.troop_points:
            raise Impossible("too-many-fallen", realm=party.owner, count=points, most=party.troop_points)

    places = {hero.id: (n, place) for n, party in enumerate(battle.sides) for place, hero in enumerate(party.heroes)}
    for id in order.all("fallen"):
        if id not in places:
            raise Impossible("hero-elsewhere", piece=id, hex=battle.hex)
    heroes = tuple(sorted({places[id] for id in order.all("fallen")}))
    return Outcome(winner=winner, scale=_SCALES[order["scale"]], fallen=fallen, heroes=heroes)


def _concession(battle: Battle, loser: int) -> Outcome:
    attacker, defender = (party.troop_points * CONCEDED[n != loser] // 100 for n, party in enumerate(battle.sides))
    # As if the game had been resigned, or a loser would always concede here instead, to save its characters.
    risks = (CONCEDED[0] * (loser == ATTACKER), CONCEDED[0] * (loser != ATTACKER)) if battle.mode == "linked" else None
    return Outcome(winner=1 - loser, scale="major", fallen=(attacker, defender), risks=risks)
