"""What `bench` times. Each benchmark is a module with `run(show, scale) -> Figures`, and its `TARGETS`."""

from collections.abc import Callable
from dataclasses import dataclass

Figures = dict[str, int | float | str]
Show = Callable[[int, int | None], None]  # how much is done, and of how much


@dataclass(frozen=True)
class Target:
    """What a figure must reach, at full scale."""

    figure: str  # its key
    least: float | None = None
    most: float | None = None

    def __str__(self) -> str:
        return f"at least {self.least:,}" if self.most is None else f"at most {self.most:,}"

    def is_met_by(self, value: float) -> bool:
        return (self.least is None or value >= self.least) and (self.most is None or value <= self.most)
