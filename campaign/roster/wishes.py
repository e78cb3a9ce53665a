"""The lines by which people change their own settings: SET, SETTINGS and ADDRESS. They belong to no turn."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaign.roster.preferences import PREFERENCES, SET, Preference, Value
from campaign.roster.services import read_address
from rules.kernel.languages import one_of
from rules.kernel.sheets import Problem
from rules.kernel.verbs import Word
from rules.kernel.words import Token, clean, nearest, tokens

SETTINGS = Word("SETTINGS", "RÉGLAGES", "PARAMÈTRES", "PRÉFÉRENCES")
ADDRESS = Word("ADDRESS", "ADRESSE", "ADDRESSES", "ADRESSES", "ADRESS", "ADDRESSE")
ADD, REMOVE = Word("ADD", "AJOUTER"), Word("REMOVE", "RETIRER", "DELETE", "SUPPRIMER")
MAIN = Word("MAIN", "PRINCIPALE", "PRINCIPAL")

_LONGEST = 700  # characters: an address, and the link that a mail program adds to it
_SMALL_WORDS = {"MY", "THE", "MA", "MON", "MES", "LA", "LE", "LES"}
_BEFORE_A_VALUE = {"TO", "SUR", "A", "EN"}
_POLITE = {"PLEASE", "SVP", "THANKS", "MERCI"}
_PREFERENCES = {key: preference for preference in PREFERENCES for key in preference.word.keys}
_CHANGES = {key: word for word in (ADD, REMOVE, MAIN) for key in word.keys}


@dataclass(frozen=True)
class Choose:
    preference: Preference
    value: Value


@dataclass(frozen=True)
class ChangeAddress:
    line: str
    change: Word  # ADD, REMOVE or MAIN
    email: str


@dataclass(frozen=True)
class Show:
    what: Word  # SETTINGS or ADDRESS


Wish = Choose | ChangeAddress | Show


def read_wish(line: str) -> Wish | Problem | None:
    """None for any other line, such as "Set sail at dawn" or a signature's "Address: 3 High Street"."""
    line = clean(line[:_LONGEST])
    words = tokens(line)
    if not words:
        return None
    verb, *rest = words
    if not rest:
        asked = next((word for word in (SETTINGS, ADDRESS) if verb.key in word.keys), None)
        return Show(asked) if asked and ":" not in verb.source else None
    if verb.key in SET.keys:
        return _choice(line, rest, is_shouted=verb.text.isupper())
    if verb.key in ADDRESS.keys:
        return _address(line, rest, is_shouted=verb.text.isupper() and ":" not in verb.source.split("@")[0])
    if verb.key in _CHANGES and rest[0].key in ADDRESS.keys and "@" in line:
        return _address(line, [verb, *rest[1:]], is_shouted=False)  # "Add address ann@example.org"
    return None


def address_usage() -> tuple[str, ...]:
    return _("ADDRESS ADD address"), _("ADDRESS REMOVE address"), _("ADDRESS MAIN address")


def _choice(line: str, words: Sequence[Token], *, is_shouted: bool) -> Choose | Problem | None:
    words = words[1:] if len(words) > 1 and words[0].key in _SMALL_WORDS else words
    length = 2 if len(words) > 1 and words[0].key + words[1].key in _PREFERENCES else 1
    name, rest = "".join(word.key for word in words[:length]), words[length:]
    rest = rest[1:] if len(rest) > 1 and rest[0].key in _BEFORE_A_VALUE else rest
    typed = rest[0].source if rest else ""
    if len(rest) > 1 and rest[-1].key in _POLITE:
        typed = typed.removesuffix(rest[-1].source)
    typed = typed.strip(" .,!\"'")
    is_short = len(typed.split()) <= 1

    if preference := _PREFERENCES.get(name):
        try:
            return Choose(preference, preference.read(typed))
        except ValueError as error:
            cause = _("“%(value)s” is not a choice for %(setting)s.") if typed else _("%(setting)s needs a value.")
            cause %= {"value": typed[:60], "setting": preference.word}
            return Problem(line, "error", cause, str(error)) if is_short or is_shouted else None
    cause = _("“%(word)s” is not a setting.") % {"word": words[0].text}
    if (near := nearest(name, _PREFERENCES)) and is_short and (is_shouted or _takes(_PREFERENCES[near], typed)):
        meant = f"{SET} {_PREFERENCES[near].word} {typed}".strip()
        return Problem(line, "error", cause, _("Did you mean %(order)s?") % {"order": meant})
    if is_shouted and is_short:
        names = one_of(str(preference.word) for preference in PREFERENCES)
        return Problem(line, "error", cause, _("Use %(choices)s.") % {"choices": names})
    return None


def _takes(preference: Preference, typed: str) -> bool:
    try:
        preference.read(typed)
    except ValueError:
        return False
    return True


def _address(line: str, words: Sequence[Token], *, is_shouted: bool) -> ChangeAddress | Problem | None:
    how = _("Write %(forms)s.") % {"forms": one_of(address_usage())}
    change = _CHANGES.get(words[0].key)
    if change is None:
        is_meant = "@" in line and (is_shouted or nearest(words[0].key, _CHANGES))
        return Problem(line, "error", _("This does not say what to do with the address."), how) if is_meant else None
    pieces = re.split(r'[\s<>()\[\],;:"«»“”]', words[0].source)
    emails = {email.lower(): email for piece in pieces if "@" in (email := piece.strip(".!'"))}
    if not (emails or is_shouted or len(words) == 1):
        return None  # "Address main gate, second floor"
    try:
        [email] = emails.values()
        return ChangeAddress(line, change, read_address(email))
    except ValueError:
        return Problem(line, "error", _("This needs one email address, such as ann@example.org."), how)
