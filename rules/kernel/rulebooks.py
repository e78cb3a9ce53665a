"""A rulebook: a folder of Markdown chapters that README.md lists, with the French in `fr/`.

A rule is a heading, then a line that holds only its ids, as `code`, then its text. In README.md, a numbered list of
links gives the chapters, and a block quote credits the game's authors.
"""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rules.kernel.game import AnyRuleset

FRONT = "README"
RULE_ID = r"[a-z]+(?:\.[a-z0-9-]+)+"

_COMMENT = re.compile(r"^<!--.*-->$", re.MULTILINE)
_FENCE_OR_HEADING = re.compile(r"^```(?s:.*?)^```|^(#{1,6}) +(.+)$", re.MULTILINE)
_IDS = re.compile(rf"\s*`{RULE_ID}`(?:, `{RULE_ID}`)*\n\n")
_LISTED = re.compile(r"^\d+\. \[.+\]\(([\w-]+)\.md\)$\n?", re.MULTILINE)
_QUOTED = re.compile(r"^> ?(.*)$\n?", re.MULTILINE)


@dataclass(frozen=True)
class Passage:
    """A heading, and the Markdown that follows it as far as the next."""

    level: int
    title: str
    rules: tuple[str, ...]
    text: str

    @property
    def slug(self) -> str:
        """What a Markdown link calls the heading."""
        return re.sub(r"[^\w -]", "", self.title.lower()).replace(" ", "-")

    @property
    def anchor(self) -> str:
        return self.rules[0] if self.rules else self.slug


@dataclass(frozen=True)
class Chapter:
    path: Path
    passages: tuple[Passage, ...]  # the first is under the chapter's own title

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def title(self) -> str:
        return self.passages[0].title


@dataclass(frozen=True)
class Book:
    name: str
    folder: Path
    credit: str  # Markdown
    front: Chapter
    chapters: tuple[Chapter, ...]

    @property
    def pages(self) -> tuple[Chapter, ...]:
        return self.front, *self.chapters

    def find(self, rule: str) -> tuple[Chapter, Passage] | None:
        return next(((page, part) for page in self.pages for part in page.passages if rule in part.rules), None)


def books_of(ruleset: AnyRuleset, language: str) -> list[Book]:
    """Its own, if it has one, then those that it borrows."""
    folders = {ruleset.name: ruleset.rulebook, **ruleset.borrowed_books}
    return [read_book(name, folder, language) for name, folder in folders.items() if folder]


@cache
def read_book(name: str, folder: Path, language: str) -> Book:
    folder = folder.resolve()
    path, text = _read(folder, FRONT, language)
    chapters = tuple(_chapter(*_read(folder, chapter, language)) for chapter in _LISTED.findall(text))
    front = _chapter(path, _QUOTED.sub("", _LISTED.sub("", text)))
    return Book(name, folder, "\n".join(_QUOTED.findall(text)), front, chapters)


def _read(folder: Path, chapter: str, language: str) -> tuple[Path, str]:
    """A chapter that nobody has translated is read in English."""
    translated = folder / language / f"{chapter}.md"
    path = translated if translated.exists() else folder / f"{chapter}.md"
    return path, _COMMENT.sub("", path.read_text("utf-8"))


def _chapter(path: Path, text: str) -> Chapter:
    headings = [found for found in _FENCE_OR_HEADING.finditer(text) if found[1]]
    if not headings:
        raise ValueError(f"{path}: a chapter must start with its title")
    passages = []
    for heading, end in zip(headings, [*(found.start() for found in headings[1:]), len(text)], strict=True):
        body = text[heading.end() : end]
        ids = found[0] if (found := _IDS.match(body)) else ""
        passages.append(Passage(len(heading[1]), heading[2], tuple(re.findall(RULE_ID, ids)), body[len(ids) :].strip()))
    return Chapter(path, tuple(passages))
