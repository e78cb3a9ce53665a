"""Short ways to visit the site, with Django's client or with Chromium."""

import shutil
from datetime import timedelta

from django.conf import settings
from django.test import Client

from campaign.roster.services import Contact, enrol
from campaign.turns.schedules import Interval
from campaign.turns.starting import start_campaign
from campaign.web.access import SESSION_KEY
from rules.kernel.scenarios import parse_scenario, read_scenario

# The shell is the same engine without the browser's windows, which cost more than the pages do.
CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")


def person(name):
    """`Red` is the holder of the seat that `playing.start` names so, and `referee` its referee."""
    return enrol(Contact(name if "@" in name else f"{name.lower()}@example.org"))


def client_of(name, **options):
    client = Client(**options)
    session = client.session
    session[SESSION_KEY] = str(person(name).id)
    session.save()
    return client


def session_cookie(name, url):
    return {"name": settings.SESSION_COOKIE_NAME, "value": client_of(name).session.session_key, "url": url}


def start_shipped(scenario="empires", *names, **options):
    return start_loaded(read_scenario(settings.VEDETTE_FIXTURES / f"{scenario}.toml"), *names, **options)


def start_at_the_table(**options):
    """Red and Blue face each other across a small plain, and their battles are fought on the tabletop."""
    plain = {"capitals": ["0303", "0307"], "drawing": ". . . . .\n" * 9}
    return start_loaded(parse_scenario('ruleset = "empires"\nbattle_mode = "tabletop"', {"map": plain}), **options)


def start_loaded(loaded, *names, slug="trial", **options):
    return start_campaign(
        loaded=loaded,
        slug=slug,
        referee=Contact("referee@example.org"),
        players=[(name, Contact(f"{name.lower()}@example.org")) for name in names or ("Red", "Blue")],
        **{"seed": 7, "schedule": Interval(timedelta(days=3)), **options},
    )
