from collections.abc import Sequence
from ipaddress import ip_address
from threading import Thread

from django.http import HttpRequest, HttpResponseBase, HttpResponseForbidden
from django.http.request import split_domain_port

from campaign.web.demo.play import Demo
from campaign.web.health import Site

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "[::1]")


class DemoSite(Site):
    def __init__(self, threads: Sequence[Thread], demo: Demo) -> None:
        super().__init__(threads)
        self.demo = demo

    def get_response(self, request: HttpRequest) -> HttpResponseBase:
        # The name counts as well as the peer: another site can point a name of its own at this machine.
        name, _port = split_domain_port(request.META.get("HTTP_HOST", ""))
        if name not in LOOPBACK_NAMES or not ip_address(request.META["REMOTE_ADDR"]).is_loopback:
            return HttpResponseForbidden("The demo answers on loopback only.", content_type="text/plain")
        request.urlconf = "campaign.web.demo.urls"  # type: ignore[attr-defined]
        request.META["vedette.demo"] = self.demo
        return super().get_response(request)
