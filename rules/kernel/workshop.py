from typing import Protocol


class Workshop(Protocol):
    pass
