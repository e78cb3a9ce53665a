"""The text that a player is writing, and the saved sheet that it started from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from django.core import signing

from campaign.turns.models import Sheet
from rules.kernel.parser import Parser
from rules.kernel.sheets import Desk
from rules.kernel.verbs import Order
from rules.kernel.words import clean


@dataclass
class Editor:
    """It travels with the page, so that every button can keep the text, with scripts or without."""

    desk: Desk
    opening: str = ""  # its id
    revision: int = 0
    base: list[str] = field(default_factory=list)  # the canonical lines of that revision
    lines: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, desk: Desk, sheet: Sheet) -> Self:
        return cls(desk, str(sheet.opening_id), sheet.revision, sheet.lines, list(map(desk.spell, sheet.lines)))

    @classmethod
    def posted(cls, desk: Desk, token: str, text: str) -> Self:
        """With a spoilt token, it belongs to no turn."""
        try:
            opening, revision, base = signing.Signer(salt=__name__).unsign_object(token)
        except (signing.BadSignature, UnicodeError):
            return cls(desk, lines=text.splitlines())
        return cls(desk, opening, revision, base, text.splitlines())

    @property
    def token(self) -> str:
        return signing.Signer(salt=__name__).sign_object([self.opening, self.revision, self.base], compress=True)

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def saved_text(self) -> str:
        return "\n".join(map(self.desk.spell, self.base))

    @property
    def is_saved(self) -> bool:
        return "\n".join(line.strip() for line in self.lines if line.strip()) == self.saved_text

    def follow(self, before: Sequence[str], after: Sequence[str], revision: int) -> None:
        """Takes in a change that the player has made to the saved sheet by other means."""
        gone, come = difference(before, after), difference(after, before)
        self.lines = [*self._without(gone), *map(self.desk.spell, come)]
        if self.base == list(before):
            self.base, self.revision = list(after), revision
        else:
            self.base = [*difference(self.base, gone), *come]

    def joined_with(self, theirs: Sequence[str]) -> list[str]:
        """Both sets of changes. Where each has changed the same order, the text wins."""
        lines = self._without(difference(self.base, theirs))
        mine = [order for orders in self._read(lines) for order in orders]
        slots = {order.slot for order in mine if not order.declaration.repeats}
        come = difference(difference(theirs, self.base), difference([order.line for order in mine], self.base))
        stored = Parser(self.desk.ruleset.verbs).stored
        return [*lines, *(self.desk.spell(line) for line in come if stored(line).slot not in slots)]

    def mend(self, wrong: str, meant: str) -> None:
        for at, line in enumerate(self.lines):
            if clean(line) == wrong:
                self.lines[at] = meant
                return

    def add_template(self) -> None:
        self.lines += [line for line in self.desk.template() if line not in self.lines]

    def _read(self, lines: Sequence[str]) -> list[list[Order]]:
        parser = Parser(self.desk.ruleset.verbs, self.desk.things)
        return [read if isinstance(read := parser.read(line), list) else [] for line in lines]

    def _without(self, gone: Sequence[str]) -> list[str]:
        lines: list[str] = []
        for line, orders in zip(self.lines, self._read(self.lines), strict=True):
            own = [order.line for order in orders]
            left, gone = difference(own, gone), difference(gone, own)
            lines += [line] if left == own else map(self.desk.spell, left)
        return lines


def difference(lines: Sequence[str], others: Sequence[str]) -> list[str]:
    return list((Counter(lines) - Counter(others)).elements()) if others else list(lines)
