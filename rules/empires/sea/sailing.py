from collections.abc import Iterator

from rules.empires.month.orders import Month
from rules.empires.pieces import Realm
from rules.kernel.events import Event


def sail(month: Month, realm: Realm) -> Iterator[Event]:
    yield from ()


def sea_battles(month: Month) -> Iterator[Event]:
    yield from ()
