"""A battle played at the table or as a linked game, as a form to fill in and answers to choose from."""

from collections.abc import Iterator
from dataclasses import replace

from rules.empires.lands import INDEPENDENT
from rules.empires.report.names import side
from rules.empires.texts import _
from rules.empires.view import View
from rules.empires.war.news import SCALES, battle_title
from rules.empires.war.results import CONCEDED, must_play_on
from rules.empires.war.sheets import facts, how_it_is_played, in_allys_hands, result_in_words, wishes
from rules.empires.war.state import Battle
from rules.kernel.extras import Affair, Answer, Prompt
from rules.kernel.languages import capitalised


def battles(view: View) -> Iterator[Affair]:
    for battle in view.war.battles if view.now.stage == "battles" else ():
        if battle.concerns(view.viewer):
            yield _battle(view, battle)


def _battle(view: View, battle: Battle) -> Affair:
    n = battle.side_of(view.viewer)
    affair = Affair(
        "battle",
        f"battle-{battle.hex}",
        battle_title(view, battle.kind, battle.hex),
        seats=tuple(party.speaker for party in battle.sides if party.speaker not in ("", view.viewer)),
        awaits_viewer=view.viewer in battle.awaits,
        papers=(facts(view, battle),),
        engagement=battle.hex if battle.host else "",
    )
    if battle.settled:
        text = capitalised(result_in_words(view, battle, battle.settled))
        return replace(affair, text=text, state=_("Settled"), tone="good")
    if battle.mode == "auto":
        text = _("This battle will be fought automatically when the month goes on.")
        return replace(affair, text=text, state=_("By the dice"))
    if n is None:
        return replace(affair, text=_after_claims(view, battle, in_allys_hands(battle)))
    if battle.is_being_played:
        text = "\n".join([how_it_is_played(battle), *wishes(view, battle, n)])
        return replace(affair, text=text, state=_("Being played"), answers=_ways_out(view, battle, n))
    if battle.mode == "referee":
        text = _after_claims(view, battle, _("The referee will enter the result."), *wishes(view, battle, n))
        return replace(affair, text=text, state=_("With the referee"), answers=_ways_out(view, battle, n))
    return _at_the_table(view, battle, n, affair)


def _at_the_table(view: View, battle: Battle, n: int, affair: Affair) -> Affair:
    agree = Answer(_("Confirm this result"), f"AGREE {battle.hex}", is_main=not battle.is_disputed)
    if battle.is_disputed:
        text = _after_claims(view, battle, _("The referee will enter the result."))
        answers = (replace(agree, label=_("Accept my opponent's result")),) if 1 - n in battle.claims else ()
        return replace(affair, text=text, state=_("Disputed"), tone="bad", answers=answers)
    if 1 - n in battle.claims:
        text = _after_claims(view, battle, _("If you say nothing, that result stands at the deadline."))
        cost = _("The month then waits until the referee has entered the result.")
        dispute = Answer(_("Dispute it"), f"DISPUTE {battle.hex}", cost)
        return replace(affair, text=text, state=_("To confirm"), tone="warning", answers=(agree, dispute))
    form = replace(affair, verb="RESULT", known=(("hex", battle.hex),), prompts=_prompts(view, battle, n))
    if n in battle.claims:
        wait = _("Your opponent has been asked to agree. If they say nothing, your result stands at the deadline.")
        text = _after_claims(view, battle, wait)
        return replace(form, text=text, state=_("Reported"), action=_("Correct my result"))
    how = _("Play the battle, then either of you reports it. With no result by the deadline, the dice decide.")
    return replace(
        form,
        text="\n".join([how, *wishes(view, battle, n)]),
        state=_("To play"),
        tone="warning",
        answers=_ways_out(view, battle, n),
        action=_("Report the result"),
    )


def _after_claims(view: View, battle: Battle, *sentences: str) -> str:
    claims = (
        _("{who} reports: {result}", who=side(view, battle.sides[by].speaker), result=result_in_words(view, battle, it))
        for by, it in battle.claims.items()
    )
    return "\n".join([*claims, *sentences])


def _ways_out(view: View, battle: Battle, n: int) -> tuple[Answer, ...]:
    cost = _(
        "It counts as a major defeat: your troops lose {own}%, and theirs {theirs}%.",
        own=CONCEDED[0],
        theirs=CONCEDED[1],
    )
    if battle.mode == "linked":
        cost += " " + _("Each of your characters has a {chance}% chance of falling.", chance=CONCEDED[0])
    concede, by_dice = Answer(_("Concede"), f"RESULT {battle.hex} CONCEDE", cost), f"RESULT {battle.hex} AUTO"
    if n in battle.want_auto or must_play_on(view, battle, n):
        return (concede,)
    return Answer(_("Agree to the dice") if battle.want_auto else _("Ask for the dice instead"), by_dice), concede


def _prompts(view: View, battle: Battle, n: int) -> tuple[Prompt, ...]:
    own, foe = battle.sides[n], battle.sides[1 - n]
    winners = (
        ("ME", _("I did")),
        ("INDEPENDENT" if foe.owner == INDEPENDENT else foe.owner, capitalised(side(view, foe.owner))),
        ("", _("Nobody")),
    )
    scales = tuple((scale.upper(), capitalised(SCALES[scale]())) for scale in ("minor", "major", "massacre", "draw"))
    heroes = tuple(
        (hero.id, f"{hero.name or hero.id} · {capitalised(side(view, party.owner))}")
        for party in (own, foe)
        for hero in party.heroes
    )
    prompts = (
        Prompt("winner", _("Who won?"), choices=winners, is_optional=True),
        Prompt("scale", _("How did it end?"), choices=scales),
        Prompt("lost", _("Points that you lost"), _("Out of {n}, characters aside.", n=own.troop_points)),
        Prompt("killed", _("Points that they lost"), _("Out of {n}, characters aside.", n=foe.troop_points)),
    )
    fallen = Prompt("fallen", _("Characters who fell, if any"), choices=heroes, is_optional=True)
    return (*prompts, fallen) if heroes else prompts
