"""What the API reads and writes."""

from collections.abc import Mapping
from typing import IO, Any

import msgspec
from django.utils.translation import gettext as _
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer

from campaign.api.errors import ApiError

MOST_BYTES = 1_000_000


class JsonParser(BaseParser):
    media_type = "application/json"

    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Mapping[Any, Any]:
        # Django's own limit does not apply to a body that is read as a stream.
        body = stream.read(MOST_BYTES + 1)
        if len(body) > MOST_BYTES:
            raise ApiError("too_large", _("A request may hold at most %(most)s bytes.") % {"most": MOST_BYTES})
        try:
            # Unlike the standard library, msgspec refuses lone surrogates, which no database would store.
            return msgspec.json.decode(body.removeprefix(b"\xef\xbb\xbf"), type=dict)
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            cause = _("The body must be one JSON object, in UTF-8 (%(cause)s).") % {"cause": error}
            raise ApiError("malformed_json", cause) from None


class JsonRenderer(BaseRenderer):
    media_type, format, charset = "application/json", "json", None

    def render(self, data: Any, accepted_media_type: str | None = None, renderer_context: Any = None) -> bytes:
        # Sorted, since the order in which a view's keys came could betray what its seat did not see.
        return msgspec.json.encode(data, order="deterministic")


class Picture(BaseRenderer):
    charset = None

    def render(self, data: Any, accepted_media_type: str | None = None, renderer_context: Any = None) -> bytes:
        return bytes(data)


class SvgRenderer(Picture):
    media_type, format = "image/svg+xml", "svg"


class PngRenderer(Picture):
    media_type, format = "image/png", "png"
