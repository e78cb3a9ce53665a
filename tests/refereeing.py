from campaign.referee.acts import Warrant
from campaign.turns.selectors import current_opening
from tests.visiting import person


def warrant(campaign, reason="To put it right.", *, by="referee", **more):
    """For the turn that is open now."""
    return Warrant(person(by), campaign, current_opening(campaign).id, reason, **more)
