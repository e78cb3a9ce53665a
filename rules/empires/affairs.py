"""What the site lays out with buttons and forms. The orders behind them are those that go by mail."""

from rules.empires.diplomacy.dealings import dealings
from rules.empires.diplomacy.proposals import proposals
from rules.empires.view import View
from rules.empires.war.rulings import rulings
from rules.empires.war.tabletop import battles
from rules.kernel.extras import Affair
from rules.kernel.seats import REFEREE


def affairs(view: View) -> list[Affair]:
    if view.viewer == REFEREE:
        return list(rulings(view))
    if view.viewer not in view.banners or view.winners is not None:
        return []
    return [*battles(view), *dealings(view), *proposals(view)]
