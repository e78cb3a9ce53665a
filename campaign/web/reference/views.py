from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_vary_headers
from django.views.decorators.http import require_safe

from campaign.web.reference.library import Library, Link, Shelf, chapter_url
from campaign.web.reference.markup import as_html
from campaign.web.reference.orders import order_help
from campaign.web.reference.search import LONGEST_QUERY, search
from rules.kernel.rulebooks import Book, Chapter

MOST_HITS = 30


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    library = Library()
    shelves = list(library.shelves.values())
    listed = [(shelf, _credit(shelf, library)) for shelf in shelves]
    return _searchable(request, "reference/games.html", shelves, {"shelves": listed})


@require_safe
def contents(request: HttpRequest, ruleset: str) -> HttpResponse:
    library = Library()
    shelf = _shelf(library, ruleset)
    borrowed = library.borrowed_by(shelf)
    context: dict[str, object] = {"shelf": shelf, "borrowed": borrowed, "credit": _credit(shelf, library)}
    if book := shelf.book:
        context |= _text(book.front, library)
        context["chapters"] = [(chapter, chapter_url(book, chapter)) for chapter in book.chapters]
    return _searchable(request, "reference/contents.html", [shelf, *borrowed], context)


@require_safe
def chapter(request: HttpRequest, ruleset: str, name: str) -> HttpResponse:
    library = Library()
    shelf = _shelf(library, ruleset)
    book = shelf.book
    if not book or name not in (names := [page.name for page in book.chapters]):
        raise Http404
    at = names.index(name)
    context = {"shelf": shelf, "number": at + 1, "previous": _link(book, at - 1), "next": _link(book, at + 1)}
    return render(request, "reference/chapter.html", context | _text(book.chapters[at], library))


@require_safe
def orders(request: HttpRequest, ruleset: str) -> HttpResponse:
    shelf = _shelf(Library(), ruleset)
    if not shelf.ruleset:
        raise Http404
    return render(request, "reference/orders.html", {"shelf": shelf, "orders": order_help(shelf.ruleset)})


@require_safe
def rule(request: HttpRequest, ruleset: str, rule: str) -> HttpResponse:
    library = Library()
    shelf = _shelf(library, ruleset)
    if link := library.rule(rule):
        return redirect(link.url)
    if shelf.book:
        raise Http404
    # A game with no book still cites its rules in reports.
    return redirect(shelf.url)


def _shelf(library: Library, name: str) -> Shelf:
    if name not in library.shelves:
        raise Http404
    return library.shelves[name]


def _credit(shelf: Shelf, library: Library) -> str:
    return as_html(shelf.book.credit, shelf.book.front, library) if shelf.book else ""


def _text(chapter: Chapter, library: Library) -> dict[str, object]:
    (first, opening), *passages = [(part, as_html(part.text, chapter, library)) for part in chapter.passages]
    return {"first": first, "opening": opening, "passages": passages}


def _link(book: Book, at: int) -> Link | None:
    return Link(book.chapters[at].title, chapter_url(book, book.chapters[at])) if 0 <= at < len(book.chapters) else None


def _searchable(request: HttpRequest, template: str, shelves: list[Shelf], context: dict[str, object]) -> HttpResponse:
    query = request.GET.get("q", "").strip()[:LONGEST_QUERY]
    hits = search(query, shelves)
    found = {"query": query, "longest": LONGEST_QUERY, "hits": hits[:MOST_HITS], "more": len(hits[MOST_HITS:])}
    is_live = request.headers.get("HX-Target") == "hits"
    response = render(request, "reference/hits.html" if is_live else template, context | found)
    patch_vary_headers(response, ["HX-Target"])
    return response
