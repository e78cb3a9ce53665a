"""The toy game, with overrides that are told, that only show, that stay hidden, and that fail."""

from dataclasses import replace

import pytest

from rules.kernel.extras import Figure
from rules.kernel.verbs import SEAT, Number, Param, Verb, Word
from tests.mail.post import work
from tests.playing import Clock, start
from tests.toy import AWARD, TOY, Scored

_FORMS = ((Param("seat", SEAT), Param("amount", Number(0, 99))),)
GIVE, DOCK, FAVOUR, BREAK = (Verb(Word(word), _FORMS, lambda: "Fixes.") for word in ("GIVE", "DOCK", "FAVOUR", "BREAK"))


@pytest.fixture
def fixable(db, toy, monkeypatch):
    usual = TOY.react

    def react(state, actor, act):
        seat, amount = act["seat"], act.number("amount")
        if act.verb == "GIVE":
            yield Scored(audience=(seat,), seat=seat, spent=-amount, points=0)
        elif act.verb == "FAVOUR":
            yield Scored(seat=seat, spent=0, points=amount)
        elif act.verb in ("DOCK", "BREAK"):
            yield Scored(seat=seat, spent=amount, points=0)
            assert act.verb == "DOCK", "a bug in the rules"
        else:
            yield from usual(state, actor, act)

    def faults(state):
        return [f"{state.names[seat]} is in debt." for seat, purse in state.purses.items() if purse < 0]

    monkeypatch.setattr(TOY, "overrides", (replace(AWARD, needs_look=False), GIVE, DOCK, FAVOUR, BREAK))
    monkeypatch.setattr(TOY, "react", react)
    monkeypatch.setattr(TOY, "faults", faults)
    monkeypatch.setattr(TOY, "figures", lambda view: [Figure("purse", "Purse", view.purse or 0)])
    return Clock(monkeypatch)


@pytest.fixture
def campaign(fixable):
    campaign = start("Red", "Blue", "Green")
    work()
    return campaign
