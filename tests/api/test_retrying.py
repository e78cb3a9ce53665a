from datetime import timedelta

from campaign.api import guards
from campaign.roster.limits import allow
from tests.api.calling import RED, Caller
from tests.playing import Clock, start
from tests.visiting import person


def test_retry_after_is_the_time_really_left(db, toy, monkeypatch):
    clock, _campaign, red = Clock(monkeypatch), start(), Caller("Red")
    for _call in range(guards.PICTURES.most):
        allow(f"api pictures {person('Red').id}", most=guards.PICTURES.most, per=guards.PERIOD)
    clock.run(timedelta(seconds=42.5))

    answer = red.get(f"{RED}map.png")

    assert (answer.status_code, answer["Retry-After"]) == (429, "18")
    assert "in 18 seconds" in answer.text
