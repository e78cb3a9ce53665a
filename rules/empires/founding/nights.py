"""A club's meetings, as a referee writes them."""

import re
import tomllib

from rules.empires.texts import _
from rules.kernel.scenarios import ScenarioError
from rules.kernel.words import key

_WEEK = (
    ("monday", "lundi"),
    ("tuesday", "mardi"),
    ("wednesday", "mercredi"),
    ("thursday", "jeudi"),
    ("friday", "vendredi"),
    ("saturday", "samedi"),
    ("sunday", "dimanche"),
)


def read_nights(written: object) -> tuple[str, ...]:
    """Weekdays as "mon" to "sun", and ISO dates. A TOML date arrives as an object that prints as one."""
    nights = written if isinstance(written, list | tuple) else str(written).split(",")
    return tuple(dict.fromkeys(_night(str(night).strip()) for night in nights))


def _night(text: str) -> str:
    word = key(text).lower()
    for names in _WEEK:
        if len(word) >= 3 and any(f"{name}s".startswith(word) for name in names):
            return names[0][:3]
    if not re.fullmatch(r"\d{4}-\d\d-\d\d", text, re.ASCII):
        cause = _('“{text}” is neither a weekday, such as "thursday", nor a date, such as 2031-03-27.', text=text[:40])
        raise ScenarioError("club_nights", cause)
    try:
        tomllib.loads(f"night = {text}")  # the rules have no calendar of their own
    except ValueError:
        cause = _("There is no such day as {text}. Write the year, the month, then the day.", text=text)
        raise ScenarioError("club_nights", cause) from None
    return text
