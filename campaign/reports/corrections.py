"""What a seat reads after an annulment. Call these in the seat's language."""

from collections.abc import Sequence
from datetime import datetime

from django.utils.translation import gettext as _

from campaign.reports.changes import changes_between
from campaign.reports.parts import deadline, section
from campaign.roster.models import Seat
from campaign.turns.models import Opening
from campaign.turns.selectors import events_leading_to, game_at, opening_of_turn
from rules.kernel.events import told
from rules.kernel.game import Game
from rules.kernel.report import Block, Items, Lines, Paragraph, Report, Section


def correction(seat: Seat, opening: Opening, game: Game) -> Section | None:
    """How this report differs from the annulled one that it replaces. `game` is as the turn opened."""
    if (annulled := opening.replaces) is None or not _was_there_for(annulled, seat):
        return None
    before = game_at(annulled)
    replaces = _("This report replaces the annulled one of turn %(turn)s.") % {"turn": annulled.turn}
    blocks: list[Block]
    if changes := changes_between(game.ruleset, before.view(seat.code), game.view(seat.code)):
        rest = _("Here is what differs from it:")
        blocks = [Paragraph(f"{replaces} {rest}", "warning"), Items(tuple(changes))]
    elif _news(seat, annulled, before) != _news(seat, opening, game):
        rest = _("Your map and your figures are the same, but some of the news below is not.")
        blocks = [Paragraph(f"{replaces} {rest}", "warning")]
    else:
        rest = _("It says the same as that one did.")
        blocks = [Paragraph(f"{replaces} {rest}", "good")]
    return section(_("What changed for you"), *blocks)


def _was_there_for(annulled: Opening, seat: Seat) -> bool:
    """Whether the seat existed, and was in its present hands, while that report was the latest."""
    if seat.first_turn > 1:
        joined = opening_of_turn(annulled.campaign, seat.first_turn)
        if joined is None or joined.began > annulled.sequence:
            return False
    if seat.handed_over_in < annulled.sequence:
        return True
    since = annulled.campaign.openings.filter(sequence__gt=annulled.sequence, sequence__lt=seat.handed_over_in)
    return not since.exclude(first_sequence=annulled.began).exists()


def _news(seat: Seat, opening: Opening, game: Game) -> Report:
    return game.ruleset.report(game.view(seat.code), told(events_leading_to(opening), seat.code))


def offer(lines: Sequence[str]) -> Section:
    how = _(
        "You had given these orders before the annulment. They do not count now. "
        "To give them again, reply CONFIRM, or copy those that you still want."
    )
    return section(_("Your earlier orders"), Paragraph(how), Lines(tuple(lines)))


def unlocked_report(turn: int, sheet: Sequence[str], due: datetime, zone: str) -> Report:
    how = _("To change an order, reply with the new line alone. The rest of your sheet stands.")
    lines = Lines(tuple(sheet)) if sheet else Paragraph(_("Your sheet is empty."))
    sections = section("", deadline(due, zone), Paragraph(how)), section(_("Your sheet as it now stands"), lines)
    return Report(_("You may change your orders for turn %(turn)s") % {"turn": turn}, sections)
