"""VEDETTE_HOME/settings.env: the environment's keys in a file, which the set-up pages write and a person may edit."""

import codecs
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from campaign.mail_environment import IMAP_SECRETS
from campaign.variables import BadSetting
from rules.kernel.words import nearest

NAME = "settings.env"
HEADING = "# Vedette's settings, one KEY='value' a line. It holds passwords: keep it private."
KEYS = (
    "CELERY_BROKER_URL",
    "DATABASE_URL",
    "EMAIL_URL",
    "VEDETTE_ADDRESS",
    "VEDETTE_AUTHSERV_ID",
    "VEDETTE_BACKUPS",
    "VEDETTE_BROKER_PREFIX",
    "VEDETTE_HOSTS",
    "VEDETTE_IMAP_CA_FILE",
    "VEDETTE_IMAP_DEDICATED",
    "VEDETTE_IMAP_POLL_SECONDS",
    "VEDETTE_IMAP_URL",
    "VEDETTE_LANGUAGE",
    "VEDETTE_LOG_FORMAT",
    "VEDETTE_LOG_LEVEL",
    "VEDETTE_METRICS_TOKEN",
    "VEDETTE_PROVIDER",
    "VEDETTE_URL",
    "VEDETTE_ZONE",
    *IMAP_SECRETS,
)

_ASSIGNMENT = re.compile(r"\s*(?:export\s+)?([A-Za-z_][A-Za-z0-9_]*)\s*=(.*)")
# A shell's two kinds, then those that a word processor puts in their place.
_QUOTED = re.compile(r"""(?:'((?:'\\''|[^'])*)'|"((?:\\.|[^"\\])*)"|[‘’“”]([^‘’“”]*)[‘’“”])(?:\s+#.*)?""")


@dataclass(frozen=True)
class Line:
    text: str
    key: str = ""  # none on a comment or a blank line
    value: str = ""


@dataclass(frozen=True)
class SettingsFile:
    path: Path
    lines: tuple[Line, ...] = (Line(HEADING),)

    @property
    def values(self) -> dict[str, str]:
        return {line.key: line.value for line in self.lines if line.key}

    def place_of(self, key: str) -> str:
        return _place(self.path, [line.key for line in self.lines].index(key) + 1)

    def changed(self, changes: Mapping[str, str]) -> "SettingsFile":
        """An empty value removes its key. Every other line stays as it was typed."""
        written = {key: _write(key, value) for key, value in changes.items() if value}
        kept = [written.pop(line.key, None) if line.key in changes else line for line in self.lines]
        return SettingsFile(self.path, (*filter(None, kept), *written.values()))

    def as_bytes(self) -> bytes:
        return "".join(f"{line.text}\n" for line in self.lines).encode()


def read_settings_file(home: Path) -> SettingsFile:
    path = home / NAME
    try:
        raw = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return SettingsFile(path)
    except OSError as error:
        raise BadSetting(f"{path} cannot be read: {error.strerror}.") from None
    lines: list[Line] = []
    for number, text in enumerate(re.split(r"\r\n|\r|\n", _decode(path, raw).rstrip()), 1):
        try:
            lines.append(_read(text, [line.key for line in lines]))
        except ValueError as error:
            raise BadSetting(f"{_place(path, number)}: {error}") from None
    return SettingsFile(path, tuple(lines))


def _place(path: Path, number: int) -> str:
    return f"{path}, line {number}"


def _decode(path: Path, raw: bytes) -> str:
    try:
        return raw.decode("utf-16" if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeDecodeError as error:
        place = _place(path, error.object[: error.start].count(b"\n") + 1)
        raise BadSetting(f"{place}: This is not UTF-8. Save the file as UTF-8 text.") from None


def _read(text: str, earlier: list[str]) -> Line:
    """Its errors repeat nothing of the line but a key of ours: the rest may be a password."""
    if not text.strip() or text.lstrip().startswith("#"):
        return Line(text)
    if not (assignment := _ASSIGNMENT.fullmatch(text)):
        raise ValueError("Write a setting like VEDETTE_ZONE='Europe/Paris', or start the line with # for a comment.")
    key = assignment[1].upper()
    if key == "VEDETTE_HOME":
        raise ValueError("VEDETTE_HOME says where this file is, so only the environment can set it.")
    if key not in KEYS and not key.startswith("ANYMAIL_"):
        near = nearest(key, KEYS)
        raise ValueError(f"Vedette has no such setting. {f'Did you mean {near}?' if near else 'Remove the line.'}")
    if key in earlier:
        raise ValueError(f"{key} is set on line {earlier.index(key) + 1} too. Keep one of them.")
    return Line(text, key, _value(key, assignment[2]))


def _value(key: str, text: str) -> str:
    if not text.strip().startswith(tuple("'\"‘’“”")):
        return re.sub(r"\s+#.*", "", text).strip()
    if not (quoted := _QUOTED.fullmatch(text.strip())):
        raise ValueError(f"The quotes of {key} do not close at the end of its value. Inside '…', write a ' as '\\''.")
    single, double, curly = quoted.groups("")
    return single.replace("'\\''", "'") + re.sub(r'\\(["\\$`])', r"\1", double) + curly


def _write(key: str, value: str) -> Line:
    if re.search(r"[\r\n\0]", value):
        raise BadSetting(f"{key}: It must fit on one line.")
    return Line("{}='{}'".format(key, value.replace("'", "'\\''")), key, value)
