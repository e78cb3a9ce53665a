"""What came of each order."""

from dataclasses import replace

from rules.kernel import verdicts
from rules.kernel.events import Verdict
from rules.kernel.languages import Phrase
from rules.kernel.report import Item
from rules.warmachine.game.names import written
from rules.warmachine.game.things import place
from rules.warmachine.game.view import View
from rules.warmachine.texts import _, lazy, plural

WORDS: dict[str, Phrase] = {
    "no_army": lazy("That army was no longer on the map."),
    "replaced": lazy("A later order took its place."),
    "war_over": lazy("The war ended first."),
    "policy_set": lambda: "",
    "arrived": lazy("It reached {hex} on day {day}."),
    "under_way": lambda hex, goal, left: plural(
        "It ended the week at {hex}, {n} hex short of {goal}.",
        "It ended the week at {hex}, {n} hexes short of {goal}.",
        left,
        hex=hex,
        goal=goal,
    ),
    "already_there": lazy("It was at {hex} already."),
    "no_route": lazy("No way leads there by land."),
    "met_enemy": lazy("It met the enemy at {hex} on day {day}, which ended its march."),
    "exhausted": lazy("It was exhausted, and stayed at {hex}."),
    "besieged": lazy("It was besieged at {hex}, and could not leave."),
    "assaulted": lazy("It stormed the walls of {hex}."),
    "no_siege": lazy("On day 7 it was at {hex}, and besieged nothing."),
}


def verdict_item(view: View, verdict: Verdict) -> Item:
    facts = {name: place(view, fact) if isinstance(fact, str) else fact for name, fact in verdict.facts.items()}
    item = verdicts.verdict_item(verdict, WORDS[verdict.reason](**facts), written(verdict.order))
    if verdict.outcome == "skipped":  # no such order was a mistake
        return replace(item, tone="quiet", rule="")
    return replace(item, badge=_("Under way")) if verdict.reason == "under_way" else item
