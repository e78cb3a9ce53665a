from collections.abc import Iterator, Sequence

from rules.empires.state import State
from rules.kernel.events import Event


def recall(state: State, annulled: Sequence[Event]) -> Iterator[Event]:
    return iter(())
