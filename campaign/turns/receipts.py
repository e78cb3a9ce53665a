"""What came of a submission: plain data, with all its text already in the holder's language.

Receipts are kept for good, so a new field needs a default.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from rules.kernel.report import Report
from rules.kernel.sheets import Problem

Via = Literal["mail", "site", "api", "cli"]


@dataclass(frozen=True)
class Extension:
    added: timedelta  # by this request; nothing if the seat had already taken as much
    taken: timedelta  # by the seat in this turn
    left: timedelta


@dataclass(frozen=True)
class Message:
    to: tuple[str, ...]  # as the sender reads them: seats' names, "everyone", "the referee"; none for the gazette
    text: str


@dataclass(frozen=True)
class HelpEntry:
    verb: str
    usage: tuple[str, ...]
    text: str
    examples: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Receipt:
    campaign: str
    seat: str  # its name
    language: str
    zone: str
    turn: int
    label: str  # the ruleset's name for the turn
    deadline: datetime
    is_held: bool = False  # or paused: the turn waits for the referee, and still takes orders
    is_locked: bool = False  # the turn was annulled, and is played again with the sheet as it was
    is_in_review: bool = False  # the turn has closed: only messages and questions were taken
    is_over: bool = False  # there is no sheet and no deadline: only HELP and REPORT were answered
    is_window: bool = False
    is_awaited: bool = True
    is_closing: bool = False  # after these acts, the turn waits for nothing more
    is_ready: bool = False
    early_close: bool = False  # whether being ready can close the turn
    in_sequence: bool = False  # a piece has several lines, which a message replaces together
    revision: int = 0
    via: Via = "mail"
    is_trial: bool = False  # the lines were only checked: it tells what saving them would do

    sheet: tuple[str, ...] = ()  # the whole of it, as it now stands
    lines: tuple[str, ...] = ()  # the same, canonical
    draft: tuple[str, ...] = ()  # once a whole sheet is saved, the text to go on from: saving it repeats nothing
    accepted: tuple[str, ...] = ()
    replaced: tuple[str, ...] = ()
    cancelled: tuple[str, ...] = ()
    acts: tuple[str, ...] = ()  # orders carried out at once
    notice: Report | None = None  # the ruleset's word on them, and on what the seat still owes
    problems: tuple[Problem, ...] = ()
    ignored: tuple[str, ...] = ()  # prose
    messages: tuple[Message, ...] = ()  # sent
    extension: Extension | None = None

    # An unclosed long SAY and all below it, as typed. On CONFIRM, submit these lines with `confirmed=True`.
    waiting: tuple[str, ...] = ()
    asks_status: bool = False
    help: tuple[HelpEntry, ...] = ()
    reports: tuple[int, ...] = ()  # the turns whose report is asked for again; each has one
    confirms: bool = False
    resigns: bool = False  # only asked: once that is confirmed, call `resign`
