from typing import Self

import msgspec


class Founding(msgspec.Struct, kw_only=True):
    def known_to(self, viewer: str) -> Self:
        return type(self)()
