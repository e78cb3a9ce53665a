"""Promised seats join between two turns: nobody's orders are upset, and the newcomer has a whole turn for theirs."""

from campaign.journal.chain import append
from campaign.roster import models
from campaign.roster.access import codes_held, is_referee
from campaign.turns.models import Opening
from campaign.turns.referee_events.seating import SeatAdded
from campaign.turns.selectors import game_at
from rules.kernel.dice import Dice
from rules.kernel.game import Game
from rules.kernel.latecomers import Latecomers
from rules.kernel.seats import PUBLIC, REFEREE, Seat


def seat_latecomers(closed: Opening, game: Game) -> None:
    """`game` has moved on to the step that is about to open. The caller holds the lock."""
    if (rules := game.ruleset.latecomers) is None or game.step.is_over:
        return
    # An annulment undoes what the rules were told of a handover, which itself stands.
    for seat in closed.campaign.seats.exclude(handed_over_at=None):
        tell_the_rules(game, seat)
    for latecomer in closed.campaign.latecomers.select_related("holder"):
        if rules.is_open(game.view(PUBLIC)) and (site := _site(rules, game, latecomer.site)):
            _admit(rules, game, closed, latecomer, site)


def tell_the_rules(game: Game, seat: models.Seat) -> None:
    """Whether a bot or a person has the seat."""
    rules = game.ruleset.latecomers
    if rules and (events := game.play(rules.reseat(game.state, seat.code, is_bot=seat.is_bot))):
        append(seat.campaign.stream_id, events)


def _site(rules: Latecomers, game: Game, chosen: str) -> str:
    """The one that was chosen may have been taken since."""
    view = game.view(REFEREE)
    if chosen and not rules.objection(view, chosen):
        return chosen
    return next((site.id for site in rules.sites(view)), "")


def _admit(rules: Latecomers, game: Game, closed: Opening, latecomer: models.Latecomer, site: str) -> None:
    campaign, holder = closed.campaign, latecomer.holder
    seat = Seat(f"S{campaign.seats.count() + 1}", latecomer.name, is_bot=holder is None)
    dice = Dice(campaign.secret, closed.step_name or game_at(closed).step.name)
    added = SeatAdded(
        opening=closed.id,
        author=latecomer.author,
        reason=latecomer.reason,
        seat=seat.id,
        name=seat.name,
        holder=latecomer.holder_id,
        to_referee=bool(holder and is_referee(holder, campaign)),
        also_holds=codes_held(holder, campaign),
    )
    append(campaign.stream_id, [*game.play(rules.admit(game.state, seat, site, dice), dice), added])
    campaign.seats.create(code=seat.id, name=seat.name, holder=holder, first_turn=closed.turn + 1)
    latecomer.delete()
