from collections.abc import Iterator

from rules.empires.state import State


def faults(state: State) -> Iterator[str]:
    return iter(())
