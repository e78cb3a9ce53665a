"""The installed games and their books, and where each is on the site."""

from dataclasses import dataclass

from django.urls import reverse

from rules.kernel.game import AnyRuleset
from rules.kernel.languages import spoken
from rules.kernel.rulebooks import Book, Chapter, books_of
from rules.kernel.scenarios import find_ruleset, ruleset_names


@dataclass(frozen=True)
class Shelf:
    """A game, or a book that games borrow. A game may have no book."""

    name: str
    ruleset: AnyRuleset | None
    book: Book | None

    @property
    def title(self) -> str:
        if self.ruleset and self.ruleset.title:
            return self.ruleset.title()
        return self.book.front.title if self.book else self.name

    @property
    def summary(self) -> str:
        return self.ruleset.summary() if self.ruleset and self.ruleset.summary else ""

    @property
    def url(self) -> str:
        return reverse("rulebook", args=[self.name])


@dataclass(frozen=True)
class Link:
    title: str
    url: str


class Library:
    """In the language being spoken."""

    def __init__(self) -> None:
        games = [find_ruleset(name) for name in ruleset_names()]
        self.books = {book.name: book for game in games for book in books_of(game, spoken())}
        self.shelves = {game.name: Shelf(game.name, game, self.books.get(game.name)) for game in games}
        for name, book in self.books.items():
            self.shelves.setdefault(name, Shelf(name, None, book))

    def borrowed_by(self, shelf: Shelf) -> list[Shelf]:
        return [self.shelves[name] for name in shelf.ruleset.borrowed_books] if shelf.ruleset else []

    def rule(self, id: str) -> Link | None:
        for book in self.books.values():
            if found := book.find(id):
                chapter, passage = found
                return Link(passage.title, f"{chapter_url(book, chapter)}#{passage.anchor}")
        return None


def chapter_url(book: Book, chapter: Chapter) -> str:
    if chapter is book.front:
        return reverse("rulebook", args=[book.name])
    return reverse("rule-chapter", args=[book.name, chapter.name])
