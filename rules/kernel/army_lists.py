"""What a ruleset provides for an army to be loaded from a spreadsheet, as orders."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from rules.kernel.languages import Phrase
from rules.kernel.verbs import Order, Word

Cells = Mapping[str, str]  # by column's name, and never empty


class BadRow(ValueError):
    """Its words say why."""


@dataclass(frozen=True)
class Column:
    name: str
    heading: Word  # with all its usual spellings
    help: Phrase | None = None  # only for the columns of the files that we write


@dataclass(frozen=True)
class Entry:
    """What a row comes to."""

    lines: tuple[str, ...] = ()  # orders, in English
    note: str = ""  # why there are none, or what had to be assumed


@dataclass(frozen=True)
class Budget:
    label: str
    spent: int
    most: int


class ArmyLists(Protocol):
    columns: Sequence[Column]

    def is_open(self, view: Any) -> bool:
        """Whether this step takes a list."""

    def advice(self, view: Any) -> str:
        """What a list can do now, or when it next can."""

    def section(self, title: str) -> Cells | None:
        """What a title among the rows says of those below it. None if it is no section's."""

    def label(self, cells: Sequence[str]) -> Cells:
        """The columns of a row, in a file without headings."""

    def entry(self, view: Any, cells: Cells) -> Entry:
        """Raises BadRow. The rules' own limits are left to `check`."""

    def owns(self, order: Order) -> bool:
        """Whether a list takes the place of this line of the sheet."""

    def budget(self, view: Any, sheet: Sequence[Order]) -> Budget: ...

    def army(self, view: Any, sheet: Sequence[Order]) -> Iterable[Mapping[str, str | int]]:
        """The seat's army with what its sheet adds, as rows that would change nothing if loaded."""

    def example(self, view: Any) -> Iterable[Mapping[str, str | int]]: ...
