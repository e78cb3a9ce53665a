from datetime import timedelta

from campaign.roster.limits import allow
from tests.playing import Clock

HOUR = timedelta(hours=1)


def test_each_key_has_its_own_allowance_which_refusals_do_not_put_off(db, monkeypatch):
    clock = Clock(monkeypatch)
    assert [allow(key, most=2, per=HOUR) for key in "aaab"] == [True, True, False, True]

    clock.run(HOUR / 2)
    assert not allow("a", most=2, per=HOUR)
    clock.run(HOUR / 2)
    assert allow("a", most=2, per=HOUR)
