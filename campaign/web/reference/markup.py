"""A rulebook's Markdown as HTML, with its links leading to pages of the site."""

from collections.abc import Iterator
from urllib.parse import unquote

from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

from campaign.web.reference.library import Library, chapter_url
from rules.kernel.rulebooks import Chapter

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_LONG_CELL = 30  # characters
_MANY_COLUMNS = 5


def as_html(text: str, chapter: Chapter, library: Library) -> SafeString:
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        if token.children:
            token.children = list(_linked(token.children, chapter, library))
    _fit_tables(tokens)
    html: str = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    # What scrolls sideways must be in reach of the keyboard.
    html = html.replace("<table", '<div class="scrolls" tabindex="0"><table').replace("</table>", "</table></div>")
    return mark_safe(html.replace("<pre>", '<pre class="lines">'))


def as_text(text: str) -> str:
    runs = (token.children for token in _MARKDOWN.parse(text) if token.children)
    return " ".join("".join(" " if part.type == "softbreak" else part.content for part in run) for run in runs)


def _linked(run: list[Token], chapter: Chapter, library: Library) -> Iterator[Token]:
    """A rule's id becomes a link under its title. A link to a file that the site lacks becomes plain words."""
    url = None
    for token, following in zip(run, [*run[1:], None], strict=True):
        if token.type == "link_open":
            names_a_rule = following and following.type == "code_inline" and library.rule(following.content)
            if url := None if names_a_rule else _address(str(token.attrs["href"]), chapter, library):
                yield Token("link_open", "a", 1, attrs={"href": url})
        elif token.type == "link_close":
            if url:
                yield token
            url = None
        elif token.type == "code_inline" and not url and (rule := library.rule(token.content)):
            yield Token("link_open", "a", 1, attrs={"href": rule.url})
            yield Token("text", "", 0, content=rule.title)
            yield Token("link_close", "a", -1)
        else:
            yield token


def _address(href: str, chapter: Chapter, library: Library) -> str | None:
    if href.startswith(("https://", "http://")):
        return href
    file, _hash, slug = unquote(href).partition("#")
    target = (chapter.path.parent / file).resolve() if file else chapter.path
    for book in library.books.values():
        for page in book.pages:
            if target in (page.path, book.folder / page.path.name):
                anchor = next((f"#{part.anchor}" for part in page.passages[1:] if part.slug == slug), "")
                return chapter_url(book, page) + anchor
    # Two pages of the manual have their like on the site.
    if target.name in ("orders.md", "ordres.md") and target.parent.name in library.shelves:
        return reverse("order-help", args=[target.parent.name])
    return reverse("calculator") if target.name == "calculator.md" and not slug else None


def _fit_tables(tokens: list[Token]) -> None:
    """On a phone, a table of sentences, or one with many columns and a single row, is shown as cards."""
    starts = [at for at, token in enumerate(tokens) if token.type == "table_open"]
    ends = [at for at, token in enumerate(tokens) if token.type == "table_close"]
    for start, end in zip(starts, ends, strict=True):
        cells = [(tokens[at], tokens[at + 1].content) for at in range(start, end) if tokens[at + 1].type == "inline"]
        headings = [as_text(text) for cell, text in cells if cell.tag == "th"]
        body = cells[len(headings) :]
        has_sentences = len(headings) > 2 and any(len(text) > _LONG_CELL for _cell, text in body)
        has_keys = len(headings) > 3 and any("`" in text for _cell, text in body)  # a key cannot be wrapped
        if len(headings) > _MANY_COLUMNS and len(body) == len(headings):
            tokens[start].attrSet("class", "strip")
        elif has_sentences or has_keys:
            tokens[start].attrSet("class", "wordy")
        elif len(headings) > _MANY_COLUMNS:
            tokens[start].attrSet("class", "dense")
        for at, (cell, _text) in enumerate(body):
            cell.attrSet("data-heading", headings[at % len(headings)])
