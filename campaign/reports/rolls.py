"""Rolls in a referee's words: a rule by its title, and a subject by its name."""

import re

from rules.kernel.game import Game
from rules.kernel.languages import spoken
from rules.kernel.rulebooks import books_of
from rules.kernel.seats import REFEREE
from rules.kernel.verbs import Things


class RollNames:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._things: dict[str, Things] = {}
        self._titles = {
            rule: re.sub("[*`]", "", passage.title)
            for book in books_of(game.ruleset, spoken())
            for page in book.pages
            for passage in page.passages
            for rule in passage.rules
        }

    def rule(self, rule: str) -> str:
        return self._titles.get(rule, rule)

    def subject(self, subject: str) -> str:
        """An id that follows a seat's is that seat's own: "S1 F2"."""
        viewer, words = REFEREE, []
        seats = self._known_to(REFEREE).get("seat", {})
        for id in subject.split():
            if id in seats:
                viewer = id
                words.append(seats[id].name)
            else:
                names = (kind[id].name for kind in self._known_to(viewer).values() if id in kind)
                words.append(f"{name} ({id})" if (name := next(filter(None, names), "")) else id)
        return " · ".join(words)

    def _known_to(self, viewer: str) -> Things:
        if viewer not in self._things:
            self._things[viewer] = self._game.ruleset.things(self._game.view(viewer))
        return self._things[viewer]
