"""What a realm of Empires does once its player has resigned."""

from campaign.roster.services import Contact
from campaign.turns.resignation import resign
from campaign.turns.schedules import Interval
from campaign.turns.selectors import game_events
from campaign.turns.starting import start_campaign
from rules.empires.diplomacy.events import Given
from rules.kernel.scenarios import parse_scenario
from tests.mail.post import BLUE, RED, REFEREE
from tests.mail.test_tabletop import SCENARIO
from tests.playing import TURN, resolve, send


def test_a_caretaker_pays_the_tribute_that_its_realm_owes(clock):
    players = [("Red", Contact(RED)), ("Blue", Contact(BLUE))]
    loaded, referee = parse_scenario(SCENARIO), Contact(REFEREE)
    campaign = start_campaign(
        loaded=loaded, slug="club", referee=referee, players=players, schedule=Interval(TURN), seed=1
    )
    send(campaign, "Red", "PACT Blue PEACE 12 TRIBUTE 1")
    resolve(campaign, force=True)
    send(campaign, "Blue", "SIGN P1")
    resolve(campaign, force=True)
    resign(campaign.seats.get(name="Red"))

    for _turn in range(8):
        resolve(campaign, force=True)

    campaign.stream.refresh_from_db()
    gifts = [event for event in game_events(campaign, 0, campaign.stream.length) if isinstance(event, Given)]
    assert [(gift.giver, gift.receiver, gift.what, gift.count) for gift in gifts] == [("S1", "S2", "tribute", 1)]
