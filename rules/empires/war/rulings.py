"""The battles that the referee can rule on or correct, each as a form to fill in and claims to uphold."""

from collections.abc import Iterator

from rules.empires.lands import INDEPENDENT
from rules.empires.report.names import side
from rules.empires.texts import _
from rules.empires.view import View
from rules.empires.war.news import SCALES, battle_title
from rules.empires.war.sheets import facts, result_in_words
from rules.empires.war.state import Battle, Outcome, Party
from rules.kernel.extras import Affair, Answer, Prompt
from rules.kernel.hosts import host_title
from rules.kernel.languages import capitalised


def rulings(view: View) -> Iterator[Affair]:
    for battle in view.war.battles if view.now.stage == "battles" else ():
        if battle.needs_referee or battle.settled or battle.is_being_played:
            yield _ruling(view, battle)


def _ruling(view: View, battle: Battle) -> Affair:
    attacker, defender = (side(view, party.owner) for party in battle.sides)
    at_issue = {} if battle.settled else battle.claims
    claims = [(side(view, battle.sides[by].speaker), claim) for by, claim in at_issue.items()]
    text = [
        capitalised(_("{attacker} attacks {defender}.", attacker=attacker, defender=defender)),
        *(_("{who} reports: {result}", who=who, result=result_in_words(view, battle, claim)) for who, claim in claims),
    ]
    if battle.is_being_played:
        text.append(
            _("It is being played as a game of {game}. A ruling stops that game.", game=host_title(battle.host))
        )
    upheld = (Answer(_("Uphold {who}'s report", who=who), _line(battle, claim)) for who, claim in claims)
    return Affair(
        "battle",
        f"battle-{battle.hex}",
        battle_title(view, battle.kind, battle.hex),
        "\n".join(text),
        seats=tuple(party.speaker for party in battle.sides if party.speaker),
        state=_state(battle),
        tone="bad" if battle.is_disputed else "warning",
        awaits_viewer=battle.needs_referee,
        papers=(facts(view, battle),),
        engagement=battle.hex if battle.host else "",
        answers=(*upheld, Answer(_("Let the dice decide"), f"RESULT {battle.hex} AUTO")),
        verb="RESULT",
        known=(("hex", battle.hex),),
        prompts=tuple(_prompts(view, battle)),
        action=_("Enter this result"),
    )


def _state(battle: Battle) -> str:
    if battle.settled:
        return _("Has a result")
    return _("Disputed") if battle.is_disputed else _("Being played") if battle.is_being_played else ""


def _as_winner(party: Party) -> str:
    return "INDEPENDENT" if party.owner == INDEPENDENT else party.owner


def _line(battle: Battle, claim: Outcome) -> str:
    winner = "" if claim.winner is None else f" WINNER {_as_winner(battle.sides[claim.winner])}"
    line = f"RESULT {battle.hex}{winner} {claim.scale.upper()} LOST {claim.fallen[0]} KILLED {claim.fallen[1]}"
    fallen = [battle.sides[n].heroes[place].id for n, place in claim.heroes]
    return " ".join([line, "FALLEN", *fallen]) if fallen else line


def _prompts(view: View, battle: Battle) -> Iterator[Prompt]:
    winners = [(_as_winner(party), capitalised(side(view, party.owner))) for party in battle.sides]
    yield Prompt("winner", _("Who won?"), choices=(*winners, ("", _("Nobody"))), is_optional=True)
    scales = tuple((scale.upper(), capitalised(SCALES[scale]())) for scale in ("minor", "major", "massacre", "draw"))
    yield Prompt("scale", _("How did it end?"), choices=scales)
    for name, party in zip(("lost", "killed"), battle.sides, strict=True):
        label = _("Points lost by {realm}", realm=side(view, party.owner))
        yield Prompt(name, label, _("Out of {n}, characters aside.", n=party.troop_points), is_secret=True)
    heroes = tuple(
        (hero.id, f"{hero.name or hero.id} · {capitalised(side(view, party.owner))}")
        for party in battle.sides
        for hero in party.heroes
    )
    if heroes:
        yield Prompt("fallen", _("Characters who fell, if any"), choices=heroes, is_optional=True, is_secret=True)
