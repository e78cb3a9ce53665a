import json
import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from campaign.api.models import Token
from tests.api.calling import TRIAL, secret_of
from tests.playing import Clock
from tests.visiting import client_of

PAGE = "/settings/tokens/"
FORM = {"nonce": "a" * 32, "name": "My <bot>", "seat": "trial/S1", "is_read_only": "on"}


def works(secret):
    return Client().get(TRIAL, headers={"Authorization": f"Bearer {secret}"}).status_code == 200


def shown(answer):
    return re.findall(r"vdt_\w+", answer.text)


def test_a_token_is_shown_once_and_a_double_click_makes_one(trial, monkeypatch):
    clock, red = Clock(monkeypatch), client_of("Red")
    first, second = red.post(PAGE, FORM), red.post(PAGE, FORM)

    [secret], token = shown(first), Token.objects.get()
    assert shown(second) == [secret]
    assert works(secret)
    assert (token.name, token.seat.code, token.is_read_only) == ("My <bot>", "S1", True)
    assert "no-store" in first["Cache-Control"]
    assert "<bot>" not in first.text
    clock.run(timedelta(minutes=1))
    assert shown(red.get(PAGE)) == shown(red.post(PAGE, FORM, follow=True)) == []


def test_only_its_owner_revokes_a_token_and_the_old_form_cannot_revive_it(trial):
    red = client_of("Red")
    [secret] = shown(red.post(PAGE, FORM))
    revoke = {"revoke": Token.objects.get().id}

    client_of("Blue").post(PAGE, revoke)
    red.post(PAGE, {"revoke": "\0"})
    assert works(secret)
    red.post(PAGE, revoke)
    red.post(PAGE, FORM)
    assert not works(secret)
    assert works(*shown(red.post(PAGE, FORM | {"nonce": "b" * 32})))


@pytest.mark.parametrize("fault", [{"name": "Taken"}, {"name": "x" * 41}, {"seat": "trial/S2"}, {"name": "\x07"}])
def test_a_bad_form_comes_back_as_typed(trial, fault):
    red = client_of("Red")
    red.post(PAGE, FORM | {"name": "Taken", "nonce": "b" * 32})
    form = FORM | {"name": "Mine"} | fault

    answer = red.post(PAGE, form)

    assert (answer.status_code, Token.objects.count()) == (400, 1)
    assert f'value="{form["name"]}"' in answer.text
    assert "errorlist" in answer.text


def test_a_person_has_at_most_fifty(trial):
    for _token in range(50):
        secret_of("Red")
    assert "may have 50 tokens" in client_of("Red").post(PAGE, FORM).text


def token(action, *arguments):
    call_command("token", action, "red@example.org", *arguments, stdout=(out := StringIO()))
    return out.getvalue().strip()


def test_the_command_makes_lists_and_revokes(trial):
    secret = token("new", "bot", "--seat", "trial/red", "--read-only")

    assert json.loads(token("list", "--json")) == [
        {"name": "bot", "seat": "trial/S1", "read_only": True, "used_at": None}
    ]
    assert works(secret)
    assert re.match(r"bot +trial/S1 +read-only +used ", token("list"))
    token("revoke", "bot")
    assert not works(secret)
    assert token("list") == "No tokens."
    with pytest.raises(CommandError, match="no token named"):
        token("revoke", "bot")
    with pytest.raises(CommandError, match="Use trial/S1"):
        token("new", "bot", "--seat", "trial/Blue")
