"""English and French. Text is made in whichever language is being spoken; events hold none."""

import gettext
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from pathlib import Path

from babel.lists import format_list

LANGUAGES = ("en", "fr")

# Text that is declared now and translated when it is called, with the values for its {braces}.
Phrase = Callable[..., str]

_spoken: ContextVar[str] = ContextVar("language", default="en")


def spoken() -> str:
    return _spoken.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(before)


def all_of(items: Iterable[str]) -> str:
    """A, B and C."""
    return format_list(list(items), locale="en_GB" if spoken() == "en" else spoken())


def one_of(items: Iterable[str]) -> str:
    """A, B or C."""
    return format_list(list(items), "or", locale="en_GB" if spoken() == "en" else spoken())


@cache
def _translations(folder: Path, language: str) -> gettext.NullTranslations:
    return gettext.translation("messages", folder, [language], fallback=True)


class Catalog:
    """The translations in the `locale` folder beside a module."""

    def __init__(self, module_file: str) -> None:
        self.folder = Path(module_file).parent / "locale"

    def text(self, message: str, /, **values: object) -> str:
        return _translations(self.folder, spoken()).gettext(message).format(**values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        return _translations(self.folder, spoken()).ngettext(one, many, n).format(n=n, **values)

    def lazy(self, message: str) -> Phrase:
        return partial(self.text, message)


_catalog = Catalog(__file__)
_, plural, lazy = _catalog.text, _catalog.plural, _catalog.lazy
