from datetime import UTC, datetime

from campaign.reports.receipts import receipt_report
from campaign.reports.text import as_text
from campaign.turns.receipts import Message, Receipt
from rules.kernel.sheets import Problem


def text_of(**facts):
    usual = {"campaign": "trial", "seat": "Red", "language": "en", "zone": "UTC", "turn": 2, "label": "Thaw"}
    return as_text(receipt_report(Receipt(**usual | facts, deadline=datetime(2026, 7, 6, 22, 30, tzinfo=UTC))))


def test_problems_come_first_then_the_sheet_and_last_the_deadline():
    text = text_of(
        problems=(Problem("HALT F2", "warning", "Idle."), Problem("HLAT F1", "error", "No such verb.", "Try HALT.")),
        sheet=("HALT F3",),
        replaced=("MOVE F3 N",),
        ignored=("Good evening",),
        messages=(Message(("Blue",), "Peace?"),),
    )
    expected = [
        "HLAT F1",
        "No such verb.",
        "Try HALT.",
        "Idle.",
        "HALT F3",
        "MOVE F3 N",
        "Good evening",
        "Peace?",
        "due",
    ]
    places = [text.index(piece) for piece in expected]
    assert places == sorted(places)


def test_the_deadline_is_in_the_players_zone_and_language():
    assert "mardi 7 juillet 2026 à 00:30 (Europe/Paris)" in " ".join(
        text_of(language="fr", zone="Europe/Paris").split()
    )


def test_a_receipt_to_5000_bad_lines_stays_short_and_counts_what_it_leaves_out():
    alike = [Problem(f"HLAT F{n}", "error", "No such verb.") for n in range(2000)]
    unlike = [Problem(f"HALT F{n}", "error", f"There is no F{n}.") for n in range(2000)]
    text = text_of(problems=(*alike, *unlike), ignored=("la " * 900,) * 1000)
    assert len(text.splitlines()) < 250
    for count in "4000 lines refused", "1999 more lines", "1961 more lines", "980 more lines":
        assert count in text
