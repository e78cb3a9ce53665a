"""What a map shows, with no pixels in it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Scene:
    title: str
