from uuid import uuid4

from campaign.turns.events import MessageSent
from tests.api.calling import RED, TRIAL, Caller, refusal
from tests.playing import journalled, resolve, send


def amend(caller, *lines, key=None, **given):
    body = {"opening": caller.read(TRIAL)["opening"], "lines": lines, **given}
    return caller.send("POST", f"{RED}sheet/amend/", body, key)


def lines_of(caller):
    return caller.read(f"{RED}sheet/")["lines"]


def test_put_replaces_the_sheet_and_amend_only_its_slots(red):
    receipt = red.save("miser 3\nspy blue", is_ready=True).json()
    assert (receipt["lines"], receipt["revision"], receipt["is_ready"]) == (["BID 3", "SPY S2"], 1, True)

    assert amend(red, "BID 4").json()["replaced"] == ["BID 3"]
    assert red.read(f"{RED}sheet/")["spelt"] == ["BID 4", "SPY Blue"]
    red.save("BID 5")
    assert lines_of(red) == ["BID 5"]


def test_a_refused_line_is_in_the_receipt_and_the_good_one_counts(red):
    [problem] = red.save("SPY Blue", "BID 99").json()["problems"]
    assert (problem["number"], problem["severity"], problem["fix"]) == (2, "error", "Bid less.")
    assert lines_of(red) == ["SPY S2"]


def test_checking_does_nothing(trial, red):
    body = {"opening": red.read(TRIAL)["opening"], "lines": ["BID 3", "BEG", "SAY TO Blue: hello"]}
    length = trial.stream.entries.count()

    receipt = red.send("POST", f"{RED}sheet/check/", body, key="").json()

    assert (receipt["lines"], receipt["acts"]) == (["BID 3"], ["BEG"])
    assert (trial.stream.entries.count(), red.all(f"{RED}receipts/")) == (length, [])


def test_orders_sent_by_mail_are_not_overwritten_unseen(trial, red):
    send(trial, "Red", "BID 2")
    assert refusal(red.save("BID 9", revision=0)) == refusal(amend(red, "BID 9", revision=0)) == (409, "sheet_changed")
    assert lines_of(red) == ["BID 2"]


def test_late_orders_never_land_on_the_next_turn(trial, red):
    first = red.read(TRIAL)["opening"]
    resolve(trial, force=True)
    for opening in first, str(uuid4()):
        assert refusal(red.save("BID 2", opening=opening)) == (409, "turn_closed")
    assert lines_of(red) == []
    send(trial, "Red", "YIELD")
    assert refusal(red.save("BID 2")) == (409, "campaign_over")
    assert refusal(red.send("POST", f"{RED}messages/", {"to": ["S2"], "text": "Hi"})) == (409, "campaign_over")


def test_a_request_sent_again_acts_once_even_after_the_turn(trial, red):
    opening = red.read(TRIAL)["opening"]
    first = amend(red, "BEG", key="k").json()
    assert amend(red, "BEG", key="k").json() == first
    assert refusal(amend(red, "BID 1", key="k")) == (409, "key_reused")
    resolve(trial, force=True)

    assert amend(red, "BEG", key="k", opening=opening).json() == first
    assert red.read(f"{RED}view/")["view"]["purse"] == 21


def test_last_turns_key_does_not_swallow_this_turns_orders(trial, red):
    red.save("BID 1", key="k")
    resolve(trial, force=True)
    red.save("BID 1", key="k")
    assert lines_of(red) == ["BID 1"]


def test_a_write_needs_a_key(red):
    for key in "", "a b", "k" * 101:
        assert red.save("BID 1", key=key).json()["error"]["fields"][0]["field"] == "Idempotency-Key"
    assert lines_of(red) == []


def test_too_many_lines_are_refused_whole(red):
    assert refusal(red.save("BID 1\n" * 5001)) == (400, "too_long")
    assert refusal(red.save(*["BID 1"] * 5001)) == (400, "invalid")


def test_receipts_are_the_seats_own_and_the_newest_first(trial, red):
    for bid in 1, 2, 3:
        red.save(f"BID {bid}")
        send(trial, "Blue", "BID 9")

    kept = red.all(f"{RED}receipts/")

    assert [(each["via"], *each["receipt"]["lines"]) for each in kept] == [("api", f"BID {bid}") for bid in (3, 2, 1)]
    assert refusal(Caller("Blue").get(f"{TRIAL}seats/S2/receipts/", {"cursor": kept[0]["id"]})) == (400, "invalid")


def test_the_language_is_enough_to_write_every_open_order(red):
    language = red.read(f"{RED}language/")

    def word(kind):
        if kind["type"] == "thing":
            return language["things"][kind["kind"]][1]["id"]
        return kind["keywords"][0]["value"] if kind["type"] == "choice" else str(kind["least"])

    lines = {
        verb["keyword"]["value"]: [word(each["kinds"][0]) for each in verb["forms"][-1]["arguments"] if each["kinds"]]
        for verb in language["verbs"]
    }

    assert lines == {"BID": ["0"], "SPY": ["S2"], "YIELD": [], "BEG": [], "CANCEL": ["BID", "S2"], "CLEAR": []}


def test_a_message_goes_once_and_only_to_those_named(trial, red):
    body = {"to": ["S2"], "text": "Peace?\nEND\nBID 9"}
    first, again = (red.send("POST", f"{RED}messages/", body, key="k") for _try in range(2))
    send(trial, "Blue", "SAY TO Red: No\nSAY TO ALL: War")

    assert (first.status_code, first.json()) == (again.status_code, again.json())
    assert len(journalled(trial, MessageSent)) == 3
    assert [(each["sender"], each["to"], each["text"]) for each in red.all(f"{RED}messages/")] == [
        ("S2", ["all"], "War"),
        ("S2", ["S1"], "No"),
        ("S1", ["S2"], body["text"]),
    ]
    assert [each["text"] for each in Caller("Green").all(f"{TRIAL}seats/S3/messages/")] == ["War"]
    assert refusal(red.send("POST", f"{RED}messages/", body | {"text": "War"}, key="k")) == (409, "key_reused")
    assert refusal(red.send("POST", f"{RED}messages/", body | {"to": ["S9"]})) == (400, "not_sent")
