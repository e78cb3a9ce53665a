"""The site of `serve`, with its first-run link."""

from collections.abc import Callable, Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication

from campaign.changeable import settings_changed
from campaign.web.setup.door import Door


class ChangingSite:
    """Made anew when the settings change, since Django's middleware reads the site's address only once."""

    def __init__(self, make: Callable[[], WSGIApplication]) -> None:
        self.door = Door()
        self._make, self._site = make, make()
        settings_changed.connect(self._renew)

    def _renew(self, **_signal: object) -> None:
        self._site = self._make()

    def __call__(self, environ: dict[str, Any], start_response: StartResponse) -> Iterable[bytes]:
        environ["vedette.door"] = self.door
        return self._site(environ, start_response)
