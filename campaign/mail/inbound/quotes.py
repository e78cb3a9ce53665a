"""Tells what a person typed from what their mail program quoted."""

from collections.abc import Callable
from dataclasses import dataclass, field

from campaign.mail.addresses import MASTHEAD
from campaign.mail.inbound.leads import is_arrowed_divider, lead_at


@dataclass
class Parted:
    typed: list[str] = field(default_factory=list)  # with an empty line where a quote was
    quoted: list[str] = field(default_factory=list)  # without their marks
    ends_unmarked: bool = False
    quotes_at: list[int] = field(default_factory=list)  # for each marked line, how many typed ones are above it


def part(lines: list[str], is_spilt: Callable[[str, str], bool]) -> Parted:
    """Text between and below marked quotes is the writer's. An unmarked quote runs to the end.

    `is_spilt` says whether a line is the end of the quoted line above, which was wrapped and lost its mark.
    """
    parted, at = Parted(), 0
    while at < len(lines):
        line = lines[at]
        if is_arrowed_divider(line) and not _next_written(lines, at + 1).startswith(">"):
            break
        if _is_escaped_from(lines, at):
            line = line[1:]
        elif line.startswith(">") or (at and lines[at - 1].startswith(">") and is_spilt(lines[at - 1], line)):
            parted.quoted.append(_unmarked(line))
            parted.quotes_at.append(len(parted.typed))
            line = ""
        elif lead := lead_at(lines, at):
            below = _next_written(lines, at + lead.length)
            if below.startswith(">") or (lead.is_sure and not below):
                parted.quoted += lines[at : at + lead.length]
                at += lead.length
                continue
            if lead.is_sure or is_masthead(below):
                break
        elif is_masthead(line):
            break
        if line or (parted.typed and parted.typed[-1]):
            parted.typed.append(line)
        at += 1
    parted.quoted += map(_unmarked, lines[at:])
    parted.ends_unmarked = at < len(lines)
    return parted


def is_masthead(line: str) -> bool:
    return line.lstrip("*_| ").startswith(MASTHEAD)


def _is_escaped_from(lines: list[str], at: int) -> bool:
    """Servers that keep mail in mbox files put a mark before any line that starts with "From "."""
    return lines[at].startswith(">From ") and sum(line.startswith(">") for line in lines[max(at - 1, 0) : at + 2]) == 1


def _unmarked(line: str) -> str:
    return line.lstrip("> ")


def _next_written(lines: list[str], start: int) -> str:
    return next((lines[at] for at in range(start, len(lines)) if lines[at]), "")
