"""Small pictures that all campaigns share.

A sprite is made from its key alone and never changed, so no map can depend on what was drawn before it.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import NamedTuple, ParamSpec

from PIL import Image

MOST_BYTES = 48_000_000
_OVERHEAD = 1000  # of an image and its key, beside the pixels

Key = ParamSpec("Key")


class Sprite(NamedTuple):
    image: Image.Image
    left: int  # of its corner, from the point at which it is pasted
    top: int


class Shelf:
    """Drops the sprites that were used least lately."""

    def __init__(self) -> None:
        self._sprites: OrderedDict[Hashable, Sprite] = OrderedDict()
        self._lock = Lock()
        self.bytes = 0

    def keeps(self, make: Callable[Key, Sprite]) -> Callable[Key, Sprite]:
        @wraps(make)
        def kept(*args: Key.args, **kwargs: Key.kwargs) -> Sprite:
            key = make, args, *kwargs.items()
            with self._lock:
                if sprite := self._sprites.get(key):
                    self._sprites.move_to_end(key)
                    return sprite
            sprite = make(*args, **kwargs)
            with self._lock:
                if _weight(sprite) < MOST_BYTES / 50 and self._sprites.setdefault(key, sprite) is sprite:
                    self.bytes += _weight(sprite)
                    while self.bytes > MOST_BYTES:
                        self.bytes -= _weight(self._sprites.popitem(last=False)[1])
            return sprite

        return kept

    def clear(self) -> None:
        with self._lock:
            self._sprites.clear()
            self.bytes = 0


def _weight(sprite: Sprite) -> int:
    image = sprite.image
    return _OVERHEAD + len(image.getbands()) * image.width * image.height


SHELF = Shelf()
