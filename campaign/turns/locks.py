"""The sheets of a turn that has opened again. Players have seen each other's moves, so they may not change theirs."""

from dataclasses import replace

from django.utils.translation import gettext as _

from campaign.turns import verbs
from campaign.turns.models import Sheet
from campaign.turns.reading import Reading
from rules.kernel.sheets import Amendment, Problem


def why_locked(turn: int) -> str:
    return _(
        "Your sheet is locked, so no order was changed: turn %(turn)s was annulled, "
        "and is played again with the orders already given."
    ) % {"turn": turn}


def changes_the_turn(reading: Reading, sheet: Sheet) -> bool:
    is_same = reading.amendment.lines == sheet.lines and reading.readiness(sheet.is_ready) == sheet.is_ready
    return not is_same or bool(reading.acts or reading.petitions.extension)


def without_orders(reading: Reading, sheet: Sheet, turn: int) -> Reading:
    """What is left is the messages and the questions."""
    read, problems = reading.amendment, [problem for problem in reading.problems if problem.severity == "error"]
    if changes_the_turn(reading, sheet):
        fix = _("To ask the referee to unlock it, write SAY TO REFEREE: and your message.")
        problems.insert(0, Problem("", "error", why_locked(turn), fix))
    requests = [request for request in read.requests if request.verb != verbs.READY.name]
    return replace(
        reading,
        amendment=Amendment(reading.game.orders(sheet.lines), requests=requests, ignored=read.ignored),
        petitions=replace(reading.petitions, extension=None),
        acts=[],
        problems=problems,
    )
