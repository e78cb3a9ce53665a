"""Each check of the drill is shown to fail, by spoiling one thing in the evidence of a drill that went well."""

import pytest
from msgspec.structs import replace

from campaign.management.drill import audit
from campaign.management.drill.records import Attempt, Evidence, Journal, Mail, Order, Player, Turn

RED = Player("war", "S1", "red@example.org", "token")
FIRST, SECOND, THIRD, LATE = (
    'NAME REALM "Order 1"',
    'NAME REALM "Order 2"',
    'NAME FACTION "Order 3"',
    'NAME REALM "Order 4"',
)


def order(number, line, door, at, outcome="acknowledged"):
    return Order(number, RED, 1, line.split()[1], line, door, f"<{number}>", at, outcome, "554 No")


def mail(id, kind, turn, answers="", text=""):
    return Mail(RED.address, f"<{id}>", kind, turn, "orders+token@example.org", answers, text)


@pytest.fixture
def drill():
    """Turn 1 closes at 100. The second order replaces the first, and the fourth comes late."""
    sheets = {"S1": [[FIRST], [SECOND], [SECOND, THIRD]]}
    played = Turn(1, deadlines=[(0, 100)], resolutions=[101], sheets=sheets, judged=[SECOND, THIRD])
    return Evidence(
        players=[RED],
        orders=[
            order(1, FIRST, "smtp", 10),
            order(2, SECOND, "http", 20),
            order(3, THIRD, "smtp", 30),
            order(4, LATE, "smtp", 102),
        ],
        attempts=[Attempt("smtp", 51, 52, 451, True), Attempt("http", 51, 52, 503, True)],
        mails=[
            mail("report-1", "report", 1),
            mail("report-2", "report", 2),
            mail("receipt-1", "receipt", 1, "<1>"),
            mail("receipt-3", "receipt", 1, "<3>"),
            mail("late", "notice", 2, "<4>", f"These lines were written for turn 1, which\nhas closed.\n{LATE}"),
        ],
        journals=[Journal("war", [played, Turn(2)], [])],
        full_disk=[(50, 60)],
    )


@pytest.fixture
def turn(drill):
    return drill.journals[0].turns[0]


def the_breach(drill):
    [breach] = audit.breaches(drill)
    return breach


def test_a_sound_drill_has_no_breach(drill):
    assert audit.breaches(drill) == []


def test_a_mail_that_comes_twice_is_counted_and_is_no_breach(drill):
    drill.mails += [drill.mails[0], drill.mails[0], drill.mails[2]]
    figures = audit.figures(drill)
    assert (figures["mails_delivered"], figures["duplicate_mails"], figures["reports_delivered"]) == (5, 3, 2)
    assert audit.breaches(drill) == []


def test_a_lost_order_is_found_even_if_a_later_one_replaced_it(drill, turn):
    del turn.sheets["S1"][0]
    assert the_breach(drill) == "Order 1 (war S1, turn 1, by smtp) was acknowledged and lost."


def test_an_order_lost_by_http(drill):
    drill.orders.append(order(5, 'NAME REALM "Order 5"', "http", 40))
    assert the_breach(drill) == "Order 5 (war S1, turn 1, by http) was acknowledged and lost."


def test_a_late_order_must_be_called_late(drill):
    drill.mails[4] = replace(drill.mails[4], text="Thank you.")
    assert "Order 4 (war S1, turn 1, by smtp) was acknowledged and lost" in the_breach(drill)


def test_a_late_order_must_not_slip_into_the_next_turn(drill):
    drill.journals[0].turns[1].sheets["S1"] = [[LATE]]
    assert "is on a sheet that it was not meant for" in the_breach(drill)


def test_an_order_that_was_called_late_must_not_count(drill):
    drill.orders[0] = replace(drill.orders[0], outcome="late")
    assert "was answered as late, and counted all the same" in the_breach(drill)


def test_an_order_in_time_must_not_be_called_late(drill):
    drill.orders[3] = replace(drill.orders[3], answered_at=99)
    assert "came before the deadline" in the_breach(drill)


def test_the_deadline_that_counts_is_the_one_in_force_when_the_order_came(drill, turn):
    turn.deadlines.append((103, 110))
    assert audit.breaches(drill) == []
    turn.deadlines[1] = (101, 110)
    assert "came before the deadline" in the_breach(drill)


def test_a_good_order_must_not_be_refused_for_good(drill):
    drill.orders.append(order(5, 'NAME REALM "Order 5"', "smtp", 40, "refused"))
    assert the_breach(drill).endswith("was refused for good: 554 No")


def test_an_older_order_must_not_come_back_over_a_newer(drill, turn):
    turn.sheets["S1"].append([FIRST, THIRD])
    assert the_breach(drill) == "Order 2 (war S1, turn 1, by http) was not on the sheet that resolved."


def test_the_rules_must_have_been_given_the_sheet(drill, turn):
    turn.judged[:] = [FIRST, SECOND]
    assert the_breach(drill) == "Order 3 (war S1, turn 1, by smtp) was not on the sheet that resolved."


def test_a_mail_is_answered_once(drill):
    drill.mails.append(replace(drill.mails[2], message_id="<another>"))
    assert the_breach(drill).endswith("was answered under 2 ids.")
    drill.mails[:] = [each for each in drill.mails if each.in_reply_to != "<1>"]
    assert the_breach(drill).endswith("was never answered.")


@pytest.mark.parametrize(("times", "breach"), [([101, 102], "resolved 2 times"), ([], "never resolved")])
def test_a_turn_resolves_once(drill, turn, times, breach):
    turn.resolutions = times
    assert the_breach(drill) == f"Turn 1 of war {breach}."


def test_the_last_turn_must_resolve_too_if_it_was_sent_orders(drill):
    drill.orders.append(replace(order(5, 'NAME REALM "Order 5"', "http", 120), turn=2))
    drill.journals[0].turns[1].sheets["S1"] = [['NAME REALM "Order 5"']]
    assert the_breach(drill) == "Turn 2 of war never resolved."


def test_a_turn_opens_once(drill):
    drill.journals[0].turns.insert(1, Turn(2, resolutions=[102]))
    assert the_breach(drill) == "The turns of war opened in the order [1, 2, 2]."


def test_a_crash_may_hold_a_turn_but_not_as_a_fault_of_the_mail(drill, turn):
    turn.holds += ["outage", "silence", "mail"]
    assert the_breach(drill) == "Turn 1 of war was held because reading a mail raised."


def test_a_missing_report(drill):
    del drill.mails[1]
    assert the_breach(drill) == "Report 2 for war S1 never came."


def test_one_report_under_two_ids(drill):
    drill.mails.append(mail("again", "report", 2))
    assert the_breach(drill) == "Report 2 for war S1 came under 2 ids."


def test_a_report_of_a_turn_that_was_rolled_back(drill):
    drill.mails.append(mail("report-3", "report", 3))
    assert the_breach(drill) == "Report 3 for war S1 came, but the journal has no such turn."


def test_a_journal_that_does_not_verify(drill):
    drill.journals[0].faults.append("Event 7 is missing.")
    assert the_breach(drill) == "The journal of war does not verify: Event 7 is missing."


@pytest.mark.parametrize(("door", "code"), [("smtp", 250), ("smtp", 554), ("smtp", 0), ("http", 200), ("http", 500)])
def test_a_full_disk_must_ask_for_a_retry(drill, door, code):
    drill.attempts.append(Attempt(door, 61, 62, code, True))
    assert audit.breaches(drill) == []
    drill.attempts.append(Attempt(door, 53, 54, code, True))
    assert the_breach(drill) == f"On a full disk, {door.upper()} answered {code or 'nothing'}."


def test_a_drill_in_which_nothing_happened_does_not_pass():
    idle = Evidence([RED], [], [], [mail("report-1", "report", 1)], [Journal("war", [Turn(1)], [])], [])
    assert [breach.partition(",")[0] for breach in audit.breaches(idle)] == [
        "No order sent by SMTP was played",
        "No order sent by HTTP was played",
        "No turn of war resolved",
    ]
