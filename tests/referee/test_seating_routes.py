from campaign.turns.selectors import current_opening
from tests.api.calling import TRIAL, Caller
from tests.mail.post import RED, REFEREE
from tests.referee.seated import NEW
from tests.visiting import person, start_shipped

PEOPLE = f"{TRIAL}referee/people/"


def test_a_referee_changes_who_plays_and_who_referees_through_the_api(db):
    campaign, chief = start_shipped("empires", "Red", "Blue"), Caller("referee")

    def act(path, **body):
        body |= {"opening": str(current_opening(campaign).id), "reason": "As agreed."}
        answer = chief.send("POST", f"{PEOPLE}{path}/", body)
        assert answer.status_code == 200, answer.content
        return chief.read(PEOPLE)

    def referees(people):
        return {each["address"]: each["is_chief"] for each in people["referees"]}

    seats = act("hand-over", seat="S2", keeps_sheet=False, to_caretaker=True)["seats"]
    assert [(seat["played_by"], seat["address"]) for seat in seats] == [("person", RED), ("caretaker", None)]

    for path, body in ("offer-seat", {"seat": "S2", "keeps_sheet": True}), ("offer-refereeing", {}):
        [offer] = act(path, address=NEW, **body)["offers"]
        assert (offer["address"], offer["is_open"], offer["role"] == "referee") == (NEW, True, not body)
        assert act("withdraw-offer", offer=offer["id"])["offers"] == []

    site = chief.read(f"{PEOPLE}sites/")["sites"][-1]["id"]
    [green] = act("add-seat", name="Green", site=site)["latecomers"]
    assert (green["name"], campaign.latecomers.get().site) == ("Green", site)
    assert act("call-off-seat", latecomer=green["id"])["latecomers"] == []
    assert [offer["name"] for offer in act("add-seat", name="Grey", address=NEW)["offers"]] == ["Grey"]

    campaign.co_referees.add(person("Red"), person(NEW))
    assert referees(act("remove-referee", person=str(person("Red").id))) == {REFEREE: True, NEW: False}
    assert referees(act("pass-on-chief", person=str(person(NEW).id))) == {REFEREE: False, NEW: True}
