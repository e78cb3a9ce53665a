from typing import Protocol


class Latecomers(Protocol):
    pass
