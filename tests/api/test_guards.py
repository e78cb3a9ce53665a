from datetime import timedelta

import pytest
from django.db import OperationalError
from django.test import Client

from campaign.api import tokens
from campaign.api.models import Token
from campaign.api.routes import knowledge
from campaign.api.urls import seat as seat_routes
from campaign.roster.models import Person
from tests.api.calling import RED, TRIAL, Caller, refusal, secret_of
from tests.playing import Clock, start
from tests.visiting import client_of, person

SEAT_ROUTES = [str(route.pattern).replace("<int:turn>", "1") for route in seat_routes]


def test_a_token_is_needed_and_a_session_is_not_one(trial):
    for client in Client(), client_of("Red"), Client(headers={"Authorization": "Basic abc"}):
        answer = client.get(TRIAL)
        assert (*refusal(answer), answer["WWW-Authenticate"]) == (401, "not_authenticated", "Bearer")
    for secret in "", "vdt_0", "é\0":
        assert refusal(Client().get(TRIAL, headers={"Authorization": f"Bearer {secret}"})) == (401, "bad_token")


def test_only_a_hash_is_kept_and_it_opens_nothing(trial):
    secret = secret_of("Red")
    [row] = Token.objects.values()

    assert secret[4:] not in str(row)
    assert Client().get(TRIAL, headers={"Authorization": f"Bearer {row['digest']}"}).status_code == 401
    assert Client().get(TRIAL, headers={"Authorization": f"bearer  {secret} "}).status_code == 200


def test_a_revoked_token_stops_at_once(red):
    red.read(TRIAL)
    tokens.revoke_token(Token.objects.get())
    assert refusal(red.get(TRIAL)) == (401, "bad_token")


def test_use_is_noted_every_five_minutes(red, monkeypatch):
    clock, noted = Clock(monkeypatch), []
    first = clock.now
    for _call in range(3):
        red.read(TRIAL)
        noted.append(Token.objects.get().used_at)
        clock.run(timedelta(minutes=3))
    assert noted == [first, first, first + timedelta(minutes=6)]


@pytest.mark.parametrize("who", ["Blue", "referee", "Stranger"])
def test_a_seat_that_is_not_yours_is_like_one_that_does_not_exist(trial, who):
    caller = Caller(who)
    absent = caller.get("/api/campaigns/nothing/seats/S9/view/")
    assert refusal(absent) == (404, "not_found")
    for route in SEAT_ROUTES:
        for method in "GET", "POST", "PUT":
            answer = caller.send(method, RED + route, {})
            assert (answer.status_code, answer.content) == (404, absent.content), route


def test_a_token_for_one_seat_reaches_no_other_of_its_owners(trial):
    start(slug="other")
    trial.seats.filter(code="S3").update(holder=person("Red"))
    trial.referee = person("Red")
    trial.save()
    bot, owner = Caller("Red", seat=trial.seats.get(code="S1")), Caller("Red")

    def listed(caller):
        return [(each["slug"], each["my_seats"], each["is_referee"]) for each in caller.all("/api/campaigns/", 1)]

    assert listed(owner) == [("other", ["S1"], False), ("trial", ["S1", "S3"], True)]
    assert listed(bot) == [("trial", ["S1"], False)]
    assert (bot.read(TRIAL)["my_seats"], bot.read(TRIAL)["is_referee"]) == (["S1"], False)
    for path in "/api/campaigns/other/", "/api/campaigns/other/seats/S1/view/", f"{TRIAL}seats/S3/view/":
        assert (owner.get(path).status_code, bot.get(path).status_code) == (200, 404)


def test_a_token_does_not_follow_its_seat_to_a_new_holder(trial):
    bot = Caller("Red", seat=trial.seats.get(code="S1"))
    trial.seats.filter(code="S1").update(holder=person("Newcomer"))
    assert [bot.get(path).status_code for path in (TRIAL, f"{RED}view/")] == [404, 404]


def test_a_read_only_token_may_check_but_not_write(trial):
    reader = Caller("Red", is_read_only=True)
    draft = {"opening": reader.read(TRIAL)["opening"], "lines": ["BID 2"]}

    assert reader.send("POST", f"{RED}sheet/check/", draft).status_code == 200
    assert refusal(reader.save("BID 2")) == (403, "read_only")
    assert refusal(reader.send("POST", f"{RED}sheet/amend/", draft)) == (403, "read_only")
    assert refusal(reader.send("POST", f"{RED}messages/", {"to": ["S2"], "text": "Hi"})) == (403, "read_only")


def test_pictures_run_out_first_for_all_of_a_persons_tokens(red, monkeypatch):
    clock = Clock(monkeypatch)
    monkeypatch.setattr(knowledge, "as_png", lambda scene: b"png")
    assert {red.get(f"{RED}map.png").status_code for _call in range(20)} == {200}

    answer = Caller("Red").get(f"{RED}map.png")

    assert refusal(answer) == (429, "throttled")
    assert red.get(f"{RED}map.svg").status_code == 200
    assert Caller("Blue").get(f"{TRIAL}seats/S2/map.png").status_code == 200
    clock.run(timedelta(seconds=int(answer["Retry-After"])))
    assert red.get(f"{RED}map.png").status_code == 200


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('{"to": ', (400, "malformed_json")),
        ("[]", (400, "malformed_json")),
        ("null", (400, "malformed_json")),
        (b'{"text": "\xff"}', (400, "malformed_json")),
        ('{"to": ["S2"], "text": "\\ud800"}', (400, "malformed_json")),
        ('{"to": ' + "[" * 100_000, (400, "malformed_json")),
        ('{"to": ' + "9" * 5000 + "}", (400, "malformed_json")),
        ('{"to": ["S2"], "text": "a\\u0000b"}', (400, "invalid")),
        ({"to": ["S2"] * 201, "text": "Hi"}, (400, "invalid")),
        ("", (400, "invalid")),
        ({"to": ["S2"], "text": "x" * 1_000_000}, (413, "too_large")),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_body_gets_the_one_shape(red, body, expected):
    assert refusal(red.send("POST", f"{RED}messages/", body)) == expected


def test_a_bad_request_gets_the_one_shape(red):
    assert refusal(red.post("/api/nothing/")) == refusal(Client().get("/api/")) == (404, "not_found")
    assert refusal(red.get("/api/campaigns/%00/")) == refusal(red.get("/api/a%0A")) == (404, "not_found")
    assert refusal(red.get(f"{RED}reports/{'9' * 30}/")) == (404, "not_found")
    for path in TRIAL, "/api/schema/", "/api/docs/":
        answer = red.delete(path)
        assert (*refusal(answer), answer["Allow"]) == (405, "method_not_allowed", "GET, HEAD")
    assert refusal(red.get(TRIAL, headers={"Accept": "text/html"})) == (406, "not_acceptable")
    assert refusal(red.get(f"{RED}map.png", headers={"Accept": "application/json"})) == (406, "not_acceptable")
    assert refusal(red.post(f"{RED}messages/", {"text": "Hi"})) == (415, "unsupported_media_type")
    assert refusal(red.get(f"{RED}view/?" + "a=1&" * 2000)) == (413, "too_large")
    for query in "turn=0", "turn=x", "turn=%00", "turn=1&turn=2", "trun=1", f"turn={'9' * 30}":
        assert refusal(red.get(f"{RED}map.png?{query}")) == (400, "invalid")
    for route in "reports", "events", "receipts", "messages":
        assert refusal(red.get(f"{RED}{route}/?cursor=zz")) == (400, "invalid")


def test_a_missing_slash_is_named(red):
    answer = red.send("PUT", f"{RED}sheet", {})
    assert refusal(answer) == (404, "not_found")
    assert answer.json()["error"]["message"].endswith(f"{RED}sheet/")


def test_each_bad_field_is_named(red):
    fields = red.save("BID 1", 2, revision="0", is_ready=1).json()["error"]["fields"]
    assert [each["field"] for each in fields] == ["lines.1", "revision", "is_ready"]
    [misspelt] = red.save(ready=True).json()["error"]["fields"]
    assert (misspelt["field"], misspelt["code"]) == ("ready", "unknown")


def test_our_own_failure_is_logged_and_tells_nothing(red, monkeypatch, caplog):
    monkeypatch.setattr(knowledge, "as_svg", lambda scene: {}["the enemy's purse"])
    answer = red.get(f"{RED}map.svg")
    assert refusal(answer) == (500, "server_error")
    assert "purse" in caplog.text
    assert "purse" not in answer.text


def test_a_database_that_cannot_be_written_asks_for_a_retry(red, monkeypatch):
    def fail(*_key, **_limit):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr("campaign.api.guards.allow", fail)
    answer = red.get(f"{RED}sheet/")
    assert refusal(answer) == (503, "unavailable")
    assert int(answer["Retry-After"]) > 0


def test_text_follows_the_person_and_not_the_request(red):
    Person.objects.filter(id=person("Red").id).update(language="fr")
    receipt = red.save("BID 3").json()
    missing = red.get(f"{RED}reports/9/", headers={"Accept-Language": "en"})

    assert (receipt["lines"], receipt["accepted"]) == (["BID 3"], ["MISER 3"])
    assert red.read(f"{RED}reports/1/")["title"].startswith("Tour 1")
    assert (missing["Content-Language"], missing.json()["error"]["message"][:14]) == ("fr", "Cette campagne")
    assert Caller("Blue").read(f"{TRIAL}seats/S2/reports/1/")["title"].startswith("Turn 1")
