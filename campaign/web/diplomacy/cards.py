"""The ruleset's affairs, each with how it stands on the seat's sheet."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from campaign.roster.models import Seat
from campaign.turns.models import Opening
from campaign.turns.selectors import game_now
from campaign.turns.sheets import sheet_of
from campaign.web.battles import Battle, battles_now
from campaign.web.diplomacy.correspondents import Correspondent, Directory
from campaign.web.diplomacy.prompts import AffairForm
from rules.kernel.extras import Affair, Answer


@dataclass(frozen=True)
class Ordered:
    """A line of the sheet."""

    spelt: str
    cancel: str  # the line that takes it off


@dataclass(frozen=True)
class Card:
    it: Affair
    parties: list[Correspondent]
    answers: list[Answer]  # those not yet given
    ordered: list[Ordered]
    form: AffairForm | None
    battle: Battle | None  # the game in which it is played

    @property
    def seen(self) -> str:
        return fingerprint(self.it)


def fingerprint(affair: Affair) -> str:
    """Goes with every answer, so that nobody confirms a result that was corrected after they read it."""
    return sha256(affair.text.encode()).hexdigest()[:16]


def cards_context(seat: Seat, opening: Opening, directory: Directory, bound: AffairForm | None) -> dict[str, Any]:
    game = game_now(seat.campaign)
    desk = game.desk(seat.code)
    sheet = game.orders(sheet_of(opening, seat).lines) if opening.is_open else []
    ordered = {order.line: Ordered(desk.spell(order), f"CANCEL {order.line}") for order in sheet}
    games = {each.link.name: each for each in battles_now(seat, opening)}

    def card(affair: Affair) -> Card:
        form = bound if bound and bound.prefix == affair.id else None
        return Card(
            affair,
            parties=[directory.by_code[code] for code in affair.seats],
            answers=[answer for answer in affair.answers if answer.line not in ordered],
            ordered=[ordered[answer.line] for answer in affair.answers if answer.line in ordered],
            form=(form or AffairForm(affair, desk)) if affair.verb else None,
            battle=games.get(affair.engagement),
        )

    cards = sorted(map(card, game.ruleset.affairs(desk.view)), key=_rank)
    proposals = [each for each in cards if each.it.topic == "proposal"]
    verbs = {each.it.verb for each in proposals}
    answered = {order for each in cards for order in each.ordered}
    return {
        "pressing": [each for each in cards if _is_pressing(each.it)],
        "pacts": [each for each in cards if not _is_pressing(each.it) and each.it.topic != "proposal"],
        "proposals": proposals,
        "proposed": [ordered[o.line] for o in sheet if o.verb in verbs and ordered[o.line] not in answered],
    }


def _is_pressing(affair: Affair) -> bool:
    return affair.topic == "battle" or affair.awaits_viewer


def _rank(card: Card) -> tuple[bool, bool]:
    return not card.it.awaits_viewer, card.it.topic != "battle"
