"""Finding rules and orders by the first letters of their words, whatever the case and accents."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.web.reference.library import Shelf, chapter_url
from campaign.web.reference.markup import as_text
from campaign.web.reference.orders import order_help
from rules.kernel.words import clean, key

LONGEST_QUERY = 100
_WORD = re.compile(r"([^\W_]+)")
_BEFORE, _SHOWN = 8, 32  # words of an excerpt

Marked = list[tuple[str, bool]]  # pieces of a text, and whether each was sought

_plain = cache(as_text)


@dataclass(frozen=True)
class _Entry:
    place: str
    url: str
    title: str
    aliases: str  # found as the title is, but not shown
    text: str


@dataclass(frozen=True)
class Hit:
    place: str
    url: str
    title: Marked
    excerpt: Marked


def search(query: str, shelves: Iterable[Shelf]) -> list[Hit]:
    """What has every word of the query, ranked by its title, then its id, then how often its text has them."""
    terms = tuple(dict.fromkeys(map(_singular, _keys(clean(query)))))
    if not terms:
        return []
    ranked = []
    for entry in (entry for shelf in shelves for entry in _entries(shelf)):
        title, aliases, text = _keys(entry.title), _keys(entry.aliases), _keys(entry.text)
        if all(any(word.startswith(term) for word in (*title, *aliases, *text)) for term in terms):
            counts = [sum(word.startswith(terms) for word in words) for words in (title, aliases, text)]
            is_named = any(_singular(word) in terms for word in title)
            ranked.append(([counts[0], is_named, -len(title) * is_named, *counts[1:]], entry))
    ranked.sort(key=lambda pair: pair[0], reverse=True)
    return [Hit(it.place, it.url, _marked(it.title, terms), _excerpt(it.text, terms)) for _counts, it in ranked]


def _entries(shelf: Shelf) -> Iterator[_Entry]:
    if shelf.ruleset:
        page, place = reverse("order-help", args=[shelf.name]), " · ".join([shelf.title, _("Orders")])
        for order in order_help(shelf.ruleset):
            text = " ".join([order.entry.text, *order.entry.usage])
            yield _Entry(place, f"{page}#{order.verb.name}", order.entry.verb, order.other_name, text)
    if book := shelf.book:
        for chapter in book.pages:
            page, place = chapter_url(book, chapter), " · ".join(dict.fromkeys([shelf.title, chapter.title]))
            for part in chapter.passages:
                yield _Entry(place, f"{page}#{part.anchor}", part.title, " ".join(part.rules), _plain(part.text))


def _keys(text: str) -> list[str]:
    return [found for word in _WORD.findall(text) if (found := key(word))]


def _singular(term: str) -> str:
    return term.removesuffix("S") if len(term) > 3 else term


def _marked(text: str, terms: tuple[str, ...]) -> Marked:
    return [(piece, key(piece).startswith(terms)) for piece in _WORD.split(text)]


def _excerpt(text: str, terms: tuple[str, ...]) -> Marked:
    words = text.split(" ")
    first = next((at for at, word in enumerate(words) if any(found.startswith(terms) for found in _keys(word))), 0)
    start = max(0, first - _BEFORE)
    shown = " ".join(words[start : start + _SHOWN])
    return _marked(("…\xa0" if start else "") + shown + ("\xa0…" if start + _SHOWN < len(words) else ""), terms)
