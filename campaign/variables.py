"""Reading one environment variable, with an error that names it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import SplitResult, urlsplit

T = TypeVar("T")


class BadSetting(Exception):
    """Names the key and the cause. It never repeats a URL, which may hold a password."""


@dataclass(frozen=True)
class Variables:
    values: Mapping[str, str]

    def text(self, key: str) -> str:
        return self.values.get(key, "").strip()

    def read(self, key: str, read: Callable[[str], T], default: str = "") -> T:
        try:
            return read(self.text(key) or default)
        except ValueError as error:
            raise BadSetting(f"{key}: {error}") from None


def read_url(text: str, schemes: tuple[str, ...], example: str) -> SplitResult:
    try:
        url = urlsplit(text)
        _ = url.port
    except ValueError:
        raise ValueError(
            f"The host or port cannot be read. Write it like {example}, with any / # ? of a password percent-encoded."
        ) from None
    if url.scheme not in schemes:
        raise ValueError(f"It must start with {' or '.join(f'{scheme}://' for scheme in schemes)}, like {example}.")
    return url


def read_host_url(text: str, schemes: tuple[str, ...], example: str) -> SplitResult:
    url = read_url(text, schemes, example)
    if not url.hostname or " " in url.hostname:
        raise ValueError(f"It names no host. Write it like {example}.")
    return url
