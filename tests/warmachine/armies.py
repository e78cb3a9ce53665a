"""Battles set up in one line."""

from rules.warmachine.battle import Army, Battle


def army(**keys):
    return Army(**{"size": 1000, "bfr": 60, **keys})


def battle(a=None, b=None, siege_weeks=None):
    return Battle(army(**a or {}), army(**b or {}), siege_weeks)


def decided_by(margin, a=None, b=None, siege_weeks=None):
    """The result when a's score less b's is `margin`, whatever the modifiers are."""
    fight = battle(a, b, siege_weeks)
    deus = margin - fight.total("a") + fight.total("b")
    return battle({**(a or {}), "deus": deus}, b, siege_weeks).result(50, 50)
