"""Behind the proxy that an https address implies: Vedette itself speaks only plain HTTP."""

from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from campaign.web.middleware import Handler


def forwarded(get_response: Handler) -> Handler:
    """Leaves the visitor's address in REMOTE_ADDR, and no header by which they could claim another."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        hops = request.META.pop("HTTP_X_FORWARDED_FOR", "")
        if settings.SECURE_PROXY_SSL_HEADER:
            # A proxy that does not say would otherwise be redirected to itself for ever.
            request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
            request.META["REMOTE_ADDR"] = _client(request.META.get("REMOTE_ADDR", ""), hops.split(",")[-1])
        return get_response(request)

    return respond


def _client(peer: str, last_hop: str) -> str:
    """The proxy adds the last hop. The visitor may have written the others."""
    proxy, client = _read_ip(peer), _read_ip(last_hop)
    return str(client) if client and (proxy is None or proxy.is_private) else peer


def client_network(request: HttpRequest) -> str:
    """What a rate limit counts by. One IPv6 subscriber has a whole /64."""
    address = _read_ip(request.META.get("REMOTE_ADDR", ""))
    return address.exploded[:19] if isinstance(address, IPv6Address) else str(address)


def _read_ip(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip().partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
