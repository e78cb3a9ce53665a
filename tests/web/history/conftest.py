import pytest

from rules.kernel.extras import Figure
from tests.playing import resolve, send, start
from tests.toy import Toy


@pytest.fixture(autouse=True)
def _purses_are_figures(db, toy, monkeypatch):
    monkeypatch.setattr(Toy, "figures", lambda _self, view: [Figure("purse", "Coins", view.purse)])


@pytest.fixture
def running():
    """At turn 3 of 3. Red's purse has held 20, 18 and 15 coins, and Blue's 20, 13 and 9."""
    campaign = start(rounds=3)
    for red, blue in (2, 7), (3, 4):
        send(campaign, "Red", f"BID {red}\nSAY TO Blue: the owl flies tonight")
        send(campaign, "Blue", f"BID {blue}")
        resolve(campaign, force=True)
    return campaign


@pytest.fixture
def finished(running):
    resolve(running, force=True)
    return running
