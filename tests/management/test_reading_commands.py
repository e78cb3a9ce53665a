import json
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tests.hosting import new_campaign

CASES = Path(__file__).parent.parent / "mail" / "inbound" / "cases"


def test_extract_needs_no_database_and_goes_on_past_a_missing_file(never_run):
    files = [str(CASES / "01-gmail-top-post.eml"), "missing.eml", str(CASES / "47-pgp-encrypted.eml")]

    code, out, errors = never_run.attempt("mail", "extract", *files)

    assert list(map(json.loads, out.splitlines()))[1:] == [
        {"file": files[2], "kind": "unreadable", "lines": [], "cause": "It is encrypted."}
    ]
    assert "MOVE F1 0405" in json.loads(out.splitlines()[0])["lines"]
    assert (code, errors) == (1, "missing.eml cannot be read: No such file or directory.\n")
    assert not never_run.home.exists()


def test_bench_times_the_mails_that_it_makes(capsys):
    call_command("bench", "mail", "--json")

    figures = json.loads(capsys.readouterr().out)["mail"]
    assert figures["mails"] == 12
    assert figures["ratio"] == round(figures["reader_ms"] / figures["standard_library_ms"], 2)


def test_bench_refuses_a_folder_without_mail(tmp_path):
    with pytest.raises(CommandError, match=r"holds no \.eml file"):
        call_command("bench", "mail", "--folder", str(tmp_path))


def test_a_terminal_without_accents_stops_no_command(embedded):
    embedded.env["PYTHONIOENCODING"] = "ascii"
    embedded.run(*new_campaign())

    assert "bient" in embedded.run("campaign", "orders", "trial", "--seat", "Red", "-", stdin="SAY TO Blue: à bientôt")
