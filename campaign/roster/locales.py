"""Languages and time zones as people type them. The settings use this too, so it needs no Django."""

from functools import cache
from zoneinfo import available_timezones

from rules.kernel.words import key, nearest

_LANGUAGES = {"EN": "en", "ENGLISH": "en", "ANGLAIS": "en", "FR": "fr", "FRENCH": "fr", "FRANCAIS": "fr"}


def read_language(text: str) -> str:
    if language := _LANGUAGES.get(key(text.replace("_", "-").partition("-")[0])):
        return language
    raise ValueError(f"“{text}” is not a language of Vedette. Use en or fr.")


def read_zone(text: str) -> str:
    typed = text.strip().upper()
    if typed == "UTC":  # spares most runs the listing of every zone
        return typed
    if typed in _zones():
        return _zones()[typed]
    near = nearest_zone(typed)
    advice = f"Did you mean {near}?" if near else "Use a name such as Europe/Paris."
    raise ValueError(f"“{text}” is not a time zone. {advice}")


def nearest_zone(text: str) -> str | None:
    typed, cities = text.strip().upper(), {name.rpartition("/")[2]: zone for name, zone in _zones().items()}
    return _zones().get(nearest(typed, _zones()) or "") or cities.get(nearest(typed.replace(" ", "_"), cities) or "")


def city_zones() -> list[str]:
    """Those worth offering in a list: the rest are old names and bare offsets."""
    regions = ("Africa/", "America/", "Asia/", "Atlantic/", "Australia/", "Europe/", "Indian/", "Pacific/", "UTC")
    return [zone for zone in _zones().values() if zone.startswith(regions)]


@cache
def _zones() -> dict[str, str]:
    return {zone.upper(): zone for zone in sorted(available_timezones())}
