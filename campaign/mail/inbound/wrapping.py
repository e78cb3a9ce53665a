"""Undoes the line breaks that a mail program put into plain text, where they would change what is ordered or said."""

from campaign.mail.inbound import verbs

# Programs wrap at 72 to 78 columns, and a few at 70 or 80.
NARROWEST, WIDEST = 70, 80


def unwrapped(lines: list[str]) -> tuple[list[str], list[str]]:
    """The lines as they were typed, and those of them that may yet be the tail of the line above.

    Such a line starts like an order. Joined to a message it might go to a rival, and left apart it might be obeyed.
    """
    if any(len(line) > WIDEST and " " in line[NARROWEST // 2 : WIDEST] for line in lines):
        return lines, []  # this program does not wrap
    typed: list[list[str]] = []
    doubts: list[str] = []
    is_in_letter = False
    for above, line in zip(["", *lines], lines, strict=False):
        if is_in_letter or not _is_full(above, line) or verbs.closes_long_message(line):
            typed.append([line])
        elif verbs.starts_like_an_order(line):
            if _may_be_tail(typed[-1][0], above, line):
                doubts.append(line)
            typed.append([line])
        elif _goes_on(typed[-1][0], line):
            typed[-1].append(line)
        else:
            typed.append([line])
        if len(typed[-1]) == 1:
            is_in_letter = not verbs.closes_long_message(line) if is_in_letter else verbs.opens_long_message(line)
    return [" ".join(pieces) for pieces in typed], doubts


def _is_full(above: str, line: str) -> bool:
    """Whether the line's first word would not have fitted above."""
    return bool(above and line) and line != "--" and len(above) + 1 + len(line.partition(" ")[0]) > NARROWEST


def _goes_on(start: str, line: str) -> bool:
    if line.startswith("#"):
        return False
    if verbs.is_message(start):
        return True
    # A full line of orders may be followed by "Thanks". The desk joins what else fits, such as the name of a town.
    is_like_arguments = line.isupper() or any(character.isdigit() for character in line)
    return "#" in start[:WIDEST] or (is_like_arguments and verbs.starts_with_verb(start))


def _may_be_tail(start: str, above: str, line: str) -> bool:
    first = verbs.first_words(line)[0]
    if not line.startswith(first) or (verbs.is_message(line) and ":" in line):
        return False  # it has a bullet, or is a message of its own
    if above.endswith((".", "!", "?", "…", ":")) and first[0].isupper():
        return False
    if verbs.is_message(start):
        return True
    return first.islower() and ("#" in start[:WIDEST] or not verbs.starts_with_verb(start))
