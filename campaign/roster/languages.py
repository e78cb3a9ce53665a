from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import translation

from rules.kernel import languages


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Django and the rules each keep their own current language: this sets both."""
    with translation.override(language), languages.speaking(language):
        yield
