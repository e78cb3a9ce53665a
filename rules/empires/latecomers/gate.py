"""Latecomers, as the kernel sees them."""

from collections.abc import Iterator

from rules.empires.latecomers import news  # noqa: F401
from rules.empires.latecomers.admission import TRUCE, admit
from rules.empires.latecomers.events import RealmReseated
from rules.empires.latecomers.sites import objection, sites
from rules.empires.state import State
from rules.empires.texts import _
from rules.empires.view import View
from rules.kernel.events import EVERYONE, Event
from rules.kernel.latecomers import Latecomers
from rules.kernel.seats import SeatId


class Gate(Latecomers):
    sites = staticmethod(sites)
    objection = staticmethod(objection)
    admit = staticmethod(admit)

    def terms(self) -> str:
        return _(
            "The realm rises as the next month of campaign opens. It gets a capital with the hexes around it, "
            "an army as strong as the median realm's, and a truce with everyone for {n} deadlines.",
            n=TRUCE,
        )

    def is_open(self, view: View) -> bool:
        return view.now.stage == "month" and view.winners is None

    def reseat(self, state: State, seat: SeatId, *, is_bot: bool) -> Iterator[Event]:
        if state.banners[seat].is_bot != is_bot:
            yield RealmReseated(audience=EVERYONE, realm=seat, is_bot=is_bot)

    def is_out(self, view: View, seat: SeatId) -> bool:
        return view.banners[seat].is_out


LATECOMERS = Gate()
