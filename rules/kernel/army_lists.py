from typing import Protocol


class ArmyLists(Protocol):
    pass
