import pytest

from campaign.roster.wishes import ADD, read_wish


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("SET LANGUAGE fr", "language", "fr"),
        ("1. Set my language to French, please", "language", "fr"),
        ("set time zone: America/New_York", "zone", "America/New_York"),
        ("Régler fuseau Europe/Paris.", "zone", "Europe/Paris"),
        ("SET MAIL plain text", "takes_html", False),
        ("regler messages rapport", "messages", "with report"),
        ("Set reminders off # enough", "takes_reminders", False),
        ("RÉGLER RÉSUMÉ OUI", "takes_digest", True),
    ],
)
def test_settings_are_read_as_people_type_them(line, field, value):
    wish = read_wish(line)
    assert (wish.preference.field, wish.value) == (field, value)


@pytest.mark.parametrize(
    "line",
    [
        "Set sail at dawn",
        "Set sail",
        "SET SAIL FOR THE ISLES",
        "Set messages aside for now",
        "Settings are fine",
        "Address the troops",
        "Address:",
        "ADDRESS: ann@example.org",
        "Address main gate, second floor",
        "Adresse : 3 rue Haute",
    ],
)
def test_prose_stays_prose(line):
    assert read_wish(line) is None


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("SET LANGAUGE fr", "Did you mean SET LANGUAGE fr?"),
        ("Set zone Paris", "Did you mean Europe/Paris?"),
        ("SET MAIL PDF", "PLAIN or HTML"),
        ("SET DIGEST", "needs a value"),
        ("ADDRESS ADD ann", "one email address"),
        ("ADDRESS ADD a@example.org, b@example.org", "one email address"),
        ("ADDRESS ann@example.org", "ADDRESS ADD address"),
    ],
)
def test_a_slip_is_explained_and_never_guessed_at(line, advice):
    problem = read_wish(line)
    assert advice in f"{problem.cause} {problem.fix}"


@pytest.mark.parametrize("line", ["Adresse ajouter Ann Lee <a_b@example.org>.", "add address a_b@example.org"])
def test_an_address_is_found_in_its_line(line):
    wish = read_wish(line)
    assert (wish.change, wish.email) == (ADD, "a_b@example.org")
