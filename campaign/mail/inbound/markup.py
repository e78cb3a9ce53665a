"""HTML as the lines that it showed, quoted ones marked with `>`.

The standard library's parser is several times slower, and takes quadratic time on tags that are left open.
Here whatever is left open runs to the end, as in a browser, so nothing is scanned twice.
"""

import re
from collections import Counter
from html import unescape

_MARKUP = re.compile(
    r"""<(?:
        !--.*?(?:-->|\Z)
      | (style|script|title|xml)(?=[\s>]).*?(?:</\1\s*>|\Z)
      | (/?[a-z][^\s/>]*+) ((?:[^>=]++|=\s*+"[^"]*+"|=\s*+'[^']*+'|=)*+) (?:>|\Z)
      | [!?][^>]*+(?:>|\Z)
    )""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)
_BLOCKS = frozenset(
    {"p", "div", "li", "tr", "td", "th", "pre", "blockquote", "table", "ul", "ol", "hr", "dt", "dd", "center"}
    | {"h1", "h2", "h3", "h4", "h5", "h6", "section", "article", "header", "footer", "address", "caption", "body"}
)
_STRUCK = frozenset({"s", "strike", "del"})
# Only elements that must be closed can have an effect, or one that is not would swallow the rest of the mail.
_WITH_EFFECT = frozenset({"blockquote", "pre", "div", "span", *_STRUCK})
_HIDDEN = re.compile(r"display\s*:\s*none|text-decoration(?:-line)?\s*:\s*line-through")
_KEEPS_BREAKS = re.compile(r"white-space\s*:\s*(?:pre|break-spaces)")
_NO_BORDER = re.compile(r"border(?:-style)?\s*:\s*(?:medium\s+)?(?:none|0)")
_CITES = re.compile(r"cite|_quote|border-left")
_ENDLESS_NUMBER = re.compile(r"&#\d{9,}")  # Python refuses to convert thousands of digits


def html_lines(html: str) -> list[str]:
    page = _Page()
    pieces = _MARKUP.split(_ENDLESS_NUMBER.sub("\ufffd", html))
    page.write(pieces[0])
    for tag, attributes, text in zip(pieces[2::4], pieces[3::4], pieces[4::4], strict=True):
        if tag and tag[0] == "/":
            page.close(tag[1:].lower())
        elif tag:
            page.open(tag.lower(), attributes)
        if text:
            page.write(text)
    page.end_line()
    return page.lines


def has_words(html: str) -> bool:
    """Whether there is more to it than tags and spaces."""
    at = 0
    for markup in _MARKUP.finditer(html):
        if html[at : markup.start()].replace("&nbsp;", "").strip():
            return True
        at = markup.end()
    return bool(html[at:].strip())


def _effect(tag: str, attributes: str) -> str:
    if tag == "blockquote":
        # The indent button makes a blockquote too, without the bar at its side.
        return "" if _NO_BORDER.search(attributes) and not _CITES.search(attributes) else "quoted"
    if 'name="quote"' in attributes:  # GMX, WEB.DE and mail.com draw the bar on a div
        return "quoted"
    if tag in _STRUCK or (("none" in attributes or "line-through" in attributes) and _HIDDEN.search(attributes)):
        return "hidden"
    return "verbatim" if tag == "pre" or _KEEPS_BREAKS.search(attributes) else ""


class _Page:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._words: list[str] = []
        self._open: dict[str, list[str]] = {tag: [] for tag in _WITH_EFFECT}  # the effect of each open element
        self._effects = Counter({"": 0, "quoted": 0, "hidden": 0, "verbatim": 0})
        self._row: int | None = None  # the first line of a table row whose cells have one line each, so far
        self._cell = 0

    def open(self, tag: str, attributes: str) -> None:
        if tag == "br":
            self.end_line(even_empty=True)
        elif tag in _BLOCKS:
            self.end_line()
            if tag == "tr":
                self._end_row()
                self._row = self._cell = len(self.lines)
            elif tag in ("td", "th"):
                self._end_cell()
            elif tag in ("table", "blockquote"):
                self._row = None
        if tag in _WITH_EFFECT:
            effect = _effect(tag, attributes.lower())
            self._open[tag].append(effect)
            self._effects[effect] += 1

    def close(self, tag: str) -> None:
        if tag in _BLOCKS:
            self.end_line()
            if tag in ("tr", "table"):
                self._end_row()
        if self._open.get(tag):
            self._effects[self._open[tag].pop()] -= 1

    def write(self, text: str) -> None:
        if self._effects["hidden"]:
            return
        if self._effects["verbatim"]:
            *whole, text = unescape(text).split("\n")
            for line in whole:
                self._words.append(line)
                self.end_line(even_empty=True)
            self._words.append(text)
        else:
            self._words.append(unescape(text).replace("\n", " "))

    def end_line(self, *, even_empty: bool = False) -> None:
        if self._words or even_empty:
            # A paragraph that holds only a no-break space is how Outlook writes an empty line.
            line = "".join(self._words).strip(" \t\r")
            if line or even_empty:
                self.lines.append(f"> {line}" if self._effects["quoted"] else line)
            self._words = []

    def _end_cell(self) -> None:
        if len(self.lines) - self._cell > 1:
            self._row = None
        self._cell = len(self.lines)

    def _end_row(self) -> None:
        self._end_cell()
        if self._row is not None and len(self.lines) > self._row:
            first, *others = self.lines[self._row :]
            self.lines[self._row :] = [" ".join([first, *(cell.removeprefix("> ") for cell in others)])]
        self._row = None
