from tests.playing import start
from tests.toy import TOY
from tests.visiting import client_of


def test_a_game_without_overrides_says_what_can_be_done_instead(db, toy, monkeypatch):
    start("Red", "Blue")
    assert "no overrides" not in client_of("referee").get("/c/trial/referee/override/").text

    monkeypatch.setattr(type(TOY), "overrides", ())
    page = client_of("referee").get("/c/trial/referee/override/").text

    assert ("This game has no overrides" in page, "Your draft" in page) == (True, False)
