import pytest

from tests.hosting import new_campaign


@pytest.mark.parametrize("command", ["--help", "serve --help", "campaign new --help", "simulate toy.toml --seed 1"])
def test_help_and_simulate_create_nothing(never_run, command):
    assert never_run.run(*command.split())
    assert not never_run.home.exists()


@pytest.mark.parametrize(
    ("settings", "command", "cause"),
    [
        ({"EMAIL_URL": "mail.example.org"}, ["campaign", "list"], "EMAIL_URL: It must start with smtp://"),
        ({}, [*new_campaign(), "--every", "3"], "--every: “3” is not a length of time"),
        ({}, [*new_campaign(), "--player", "Green"], "“Green” is not NAME=ADDRESS"),
        ({}, ["campain"], "Did you mean campaign?"),
    ],
)
def test_an_error_is_one_line_and_creates_nothing(never_run, settings, command, cause):
    never_run.env |= settings

    code, out, errors = never_run.attempt(*command)

    assert (bool(code), out, len(errors.splitlines())) == (True, "", 1)
    assert cause in errors
    assert not never_run.home.exists()


def test_a_mail_server_is_told_to_try_again_when_the_fault_is_ours(never_run):
    never_run.env["VEDETTE_ZONE"] = "Mars"

    assert never_run.attempt("mail", "receive", stdin="From: red@example.org\n\nBID 1")[0] == 75
