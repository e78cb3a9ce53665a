"""English and French. Text is made in whichever language is being spoken; events hold none."""

import gettext
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Literal

from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal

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
    return _listed(list(items), "standard")


def one_of(items: Iterable[str]) -> str:
    """A, B or C."""
    return _listed(list(items), "or")


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the rest as it is."""
    return text[:1].upper() + text[1:]


def decimal(number: float, pattern: str | None = None) -> str:
    """2.5 or 2,5. The pattern "0.0" gives one decimal place."""
    return format_decimal(number, pattern, locale=spoken())


def _listed(items: list[str], style: Literal["standard", "or"]) -> str:
    return items[0] if len(items) == 1 else format_list(items, style, _locale(spoken()))


@cache
def _locale(language: str) -> Locale:
    return Locale.parse("en_GB" if language == "en" else language)


@cache
def _translations(folder: Path, language: str) -> gettext.NullTranslations:
    return gettext.translation("messages", folder, [language], fallback=True)


class Catalog:
    """The translations in the `locale` folder beside a module."""

    def __init__(self, module_file: str) -> None:
        self.folder = Path(module_file).parent / "locale"
        # A report asks for the same few sentences hundreds of times.
        self._translated = lru_cache(maxsize=10_000)(lambda language, message: self._in(language).gettext(message))
        self._counted = lru_cache(maxsize=10_000)(lambda language, *forms: self._in(language).ngettext(*forms))

    def _in(self, language: str) -> gettext.NullTranslations:
        return _translations(self.folder, language)

    def text(self, message: str, /, **values: object) -> str:
        return self._translated(_spoken.get(), message).format_map(values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        return self._counted(_spoken.get(), one, many, n).format(n=n, **values)

    def lazy(self, message: str) -> Phrase:
        return partial(self.text, message)


_catalog = Catalog(__file__)
_, plural, lazy = _catalog.text, _catalog.plural, _catalog.lazy
