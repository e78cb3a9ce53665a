"""The manual's tiny game, built and installed as anyone's package would be."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import call_command

from campaign.roster.models import Campaign
from rules.kernel.scenarios import find_ruleset
from tests.mail.post import BLUE, RED, answer, only, words, work

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "examples/passes"


@pytest.fixture(scope="module")
def site_packages(tmp_path_factory):
    target = tmp_path_factory.mktemp("site-packages")
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", *offline, "--target", target, EXAMPLE], check=True)
    return target


@pytest.fixture
def installed(site_packages, monkeypatch):
    monkeypatch.syspath_prepend(site_packages)
    yield site_packages
    find_ruleset.cache_clear()


@pytest.mark.django_db
def test_it_is_played_by_mail_and_hides_the_reserves(installed, client):
    players = ["--player", f"Red={RED}", "--player", f"Blue={BLUE}", "--referee", "referee@example.org"]
    call_command("campaign", "new", "passes", "--name", "hills", "--early-close", *players)
    mails = work()

    # A D3 cannot make up a lead of three, so Red takes two passes a week whatever the dice.
    for _week in range(3):
        receipt = only(
            answer(only(mails, RED, "report"), "send 3 to north\n- SEND 3 south.\nSEND 50 MIDDLE\nREADY"), RED
        )
        assert "Companies left to send" in words(receipt)
        mails = answer(only(mails, BLUE, "report"), "envoyer 1 au centre\nprêt")

    last = words(only(mails, BLUE, "report"))
    assert re.search(r"Red\W+6\W+\?.*Blue\W+3\W+17", last)
    assert Campaign.objects.get().state == "finished"
    call_command("campaign", "verify", "hills")
    assert "adds a D3" in client.get("/rules/passes/").text


@pytest.mark.slow
def test_it_passes_the_conformance_suite_by_the_manuals_command(site_packages):
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "tests/conformance", "-k", "passes", "-m", ""]
    environment = os.environ | {"PYTHONPATH": str(site_packages)}

    run = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, check=False)

    assert run.returncode == 0, run.stdout
    assert "tests/conformance/test_rulesets.py" in run.stdout


def test_the_manual_quotes_the_example_as_it_is():
    source = "".join(path.read_text() for path in EXAMPLE.rglob("*") if path.suffix in (".py", ".toml"))
    quoted = re.findall(r"```(?:python|toml)\n(.*?)```", (ROOT / "docs/rulesets.md").read_text(), re.DOTALL)

    assert quoted
    assert [block for block in quoted if block not in source] == []
