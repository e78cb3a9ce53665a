"""Every route of the site and the API, with real arguments, found without a list to keep up."""

import html
import re
from collections import defaultdict
from itertools import product
from urllib.parse import urljoin, urlsplit

from django.test import Client
from django.urls import Resolver404, URLResolver, get_resolver, resolve
from django.urls.resolvers import RoutePattern

from campaign.api.tokens import make_token, new_secret
from campaign.roster.models import Tally
from tests.visiting import client_of, person

ARGUMENT = re.compile(r"<(?:(\w+):)?(\w+)>")
LINK = re.compile(r"""(?:href|src|action|hx-get|hx-post|data-[\w-]+)="([/?][^"#]*)""")
# For an argument that no page links to.
BY_NAME = {"slug": ["trial"], "code": ["S1"], "turn": [1, 2], "ruleset": ["empires"]}
BY_CONVERTER = {"seat": ["S1"], "uuid": ["00000000-0000-4000-8000-000000000000"]}


def routes(patterns=None, prefix=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(entry.pattern)
        assert isinstance(entry.pattern, RoutePattern) or not str(entry.pattern), f"Cannot walk the regex in {route}"
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, route)
        else:
            yield route


def caller(name):
    """Signed in to the site, and holding a token for the API. With no name, a stranger."""
    if name is None:
        return Client()
    secret = new_secret()
    make_token(person=person(name), name=secret[-12:], secret=secret)
    return client_of(name, headers={"Authorization": f"Bearer {secret}"})


def text_of(response):
    body = b"".join(response.streaming_content) if response.streaming else response.content
    return html.unescape(body.decode(errors="replace")) + str(response.headers)


def _visit(client, address):
    Tally.objects.all().delete()  # a rate limit must not answer in a page's place
    response = client.get(address)
    return response, text_of(response)


def crawl(client, each_route=3, seen=None):
    """The addresses that a visitor can reach by links, by route. `seen` is given each one's response and text."""
    seen = {} if seen is None else seen
    found, waiting = defaultdict(list), ["/"]
    while waiting:
        address = waiting.pop(0)
        try:
            known = found[resolve(urlsplit(address).path).route]
        except Resolver404:
            assert address.startswith("/static/"), f"A page links to {address}, which is no route."
            continue
        if address not in known and len(known) < each_route:
            known.append(address)
            response, text = seen[address] = _visit(client, address)
            waiting += [response.url] if response.status_code == 302 else []
            waiting += [urljoin(address, link) for link in LINK.findall(text)]
    return found


def addresses(route, crawled):
    """Those that were crawled, and the route filled in with the seat S1 of the campaign `trial`."""
    pools = [BY_NAME.get(name) or BY_CONVERTER.get(kind, [1]) for kind, name in ARGUMENT.findall(route)]
    filled = ["/" + ARGUMENT.sub("{}", route).format(*values) for values in product(*pools)]
    return list(dict.fromkeys([*crawled.get(route, ()), *filled]))


def every_page(client):
    """The response and its text, for the addresses of every route, whether or not a link leads there."""
    crawled = crawl(client, seen=(seen := {}))
    every_address = dict.fromkeys(address for route in routes() for address in addresses(route, crawled))
    return {address: seen.get(address) or _visit(client, address) for address in every_address}
