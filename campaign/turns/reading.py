"""What a seat's lines mean, before anything is done about them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from campaign.roster.models import Seat
from campaign.turns import verbs
from campaign.turns.acts import split_acts
from campaign.turns.messages import Sorted, sort_lines
from campaign.turns.models import Sheet
from campaign.turns.petitions import Petitions, sort_petitions
from campaign.turns.receipts import Receipt
from rules.kernel.game import Game
from rules.kernel.sheets import Amendment, Desk, Problem


@dataclass
class Reading:
    game: Game
    desk: Desk
    written: Sorted
    petitions: Petitions
    amendment: Amendment
    acts: list[str]
    problems: list[Problem]

    def readiness(self, before: bool) -> bool:
        answers = [request["answer"] for request in self.amendment.requests if request.verb == verbs.READY.name]
        return answers[-1] != "NO" if answers else before

    def written_on(self, receipt: Receipt) -> Receipt:
        amendment, spell = self.amendment, self.desk.spell
        return replace(
            receipt,
            sheet=tuple(map(spell, amendment.sheet)),
            lines=tuple(amendment.lines),
            in_sequence=any(verb.repeats and verb.routine for verb in self.desk.open_verbs),
            accepted=tuple(map(spell, amendment.accepted)),
            replaced=tuple(map(spell, amendment.replaced)),
            cancelled=tuple(map(spell, amendment.cancelled)),
            problems=tuple(self.problems),
            ignored=tuple(amendment.ignored),
            waiting=tuple(self.written.waiting),
            resigns=self.petitions.resigns,
        )


def read_lines(
    game: Game,
    sheet: Sheet,
    seats: Sequence[Seat],
    lines: Sequence[str],
    *,
    confirmed: bool = False,
    is_whole: bool = False,
) -> Reading:
    """`is_whole` lines take the place of the sheet; others amend it."""
    desk = game.desk(sheet.seat.code, verbs.service_verbs(game.ruleset))
    written = sort_lines(without_long_gaps(lines), seats, confirmed=confirmed)
    petitions = sort_petitions(written.orders)
    if is_whole:
        acts: list[str] = []
        is_in_doubt = bool(written.waiting or written.problems or petitions.problems)
        amendment = desk.rewrite(sheet.lines, petitions.orders, is_in_doubt=is_in_doubt)
    else:
        acts, orders = split_acts(game.ruleset, petitions.orders)
        amendment = desk.amend(sheet.lines, orders)
    acts += [order.line for order in amendment.acts]
    problems = [*written.problems, *petitions.problems, *amendment.problems]
    return Reading(game, desk, written, petitions, amendment, acts, problems)


def without_long_gaps(lines: Sequence[str]) -> list[str]:
    """Blank lines do not count towards the limit, so millions of them must not cost anything either."""
    runs = groupby(lines, lambda line: not line.strip())
    return [line for is_blank, run in runs for line in ([""] if is_blank else run)]
