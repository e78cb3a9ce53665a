"""Where a referee stands: what they may see, and which battles are theirs to rule on."""

from collections.abc import Set
from dataclasses import dataclass

from campaign.journal.reading import entries, events_of
from campaign.roster.access import is_blind, is_watched
from campaign.roster.models import Person
from campaign.turns.events import SERVICE_CODEC
from campaign.turns.models import Opening
from campaign.turns.referee_events.looking import RefereeLooked
from rules.kernel.events import tag_of
from rules.kernel.extras import Affair
from rules.kernel.game import Game
from rules.kernel.seats import REFEREE, SeatId


@dataclass(frozen=True)
class Standing:
    sees: bool  # the seats' secrets
    holds: frozenset[SeatId]
    others_hold: tuple[frozenset[SeatId], ...]  # for each other referee
    is_watched: bool  # some referee plays or is blind, so every override is announced

    def must_stand_aside(self, parties: Set[SeatId]) -> bool:
        return bool(parties & self.holds) and any(not parties & seats for seats in self.others_hold)


def standing_of(person: Person, opening: Opening) -> Standing:
    campaign = opening.campaign
    holders = dict(campaign.seats.values_list("code", "holder_id"))
    held = {each.id: frozenset(code for code in holders if holders[code] == each.id) for each in campaign.referees}
    return Standing(
        sees=not is_blind(person, campaign) or _has_looked(person, opening),
        holds=held.get(person.id, frozenset()),
        others_hold=tuple(seats for id, seats in held.items() if id != person.id),
        is_watched=is_watched(campaign),
    )


def _has_looked(person: Person, opening: Opening) -> bool:
    found = entries(opening.campaign.stream_id, after=opening.sequence).filter(tag=tag_of(RefereeLooked))
    looks = (event for event in events_of(found, SERVICE_CODEC) if isinstance(event, RefereeLooked))
    return any(look.opening == opening.id and opening.campaign.person_named(look.author) == person.id for look in looks)


def battles_to_rule(game: Game, *, or_settled: bool = False) -> list[Affair]:
    """A blind referee may be shown all of one but its papers and its secret prompts."""
    affairs = game.ruleset.affairs(game.view(REFEREE))
    return [affair for affair in affairs if affair.topic == "battle" and (or_settled or affair.awaits_viewer)]
