"""No test runs a container or a unit. These keep the files that do in step with the code."""

import os
import re
import shlex
import tomllib
from pathlib import Path

import pytest
import yaml
from celery.bin.celery import celery
from django.core.management import load_command_class

from campaign import settings_file
from campaign.environment import read_environment
from campaign.management.commands.serve import SMTP_PORT, WEB_PORT
from campaign.tasks import JOBS
from campaign.web.monitoring.metrics import Gauges
from campaign.web.monitoring.vitals import AGES, Vitals, read_vitals
from tests.hosting import ROOT


def text(path):
    return (ROOT / path).read_text("utf-8")


SERVICES = yaml.safe_load(text("compose.yaml"))["services"]
OURS = {name: service for name, service in SERVICES.items() if "build" in service}
UNITS = {path.stem: path.read_text() for path in (ROOT / "deploy/systemd").glob("*.service")}
COMMANDS = {
    "compose": [service["command"] for service in OURS.values()],
    "systemd": re.findall(r"ExecStart=/opt/vedette/bin/(.*)", "".join(UNITS.values())),
    "manual": re.findall(r"^(celery .*)", text("docs/hosting.md"), re.MULTILINE),
}
SETTING = re.compile(r"\b(?:(?:VEDETTE|CELERY)_[A-Z_]*[A-Z]|ANYMAIL_WEBHOOK_SECRET|DATABASE_URL|EMAIL_URL)\b")


def queues_of(command):
    """Read by Celery's own parser, which refuses an option that it lacks."""
    options = celery.commands["worker"].make_parser(celery.make_context("celery", ["worker"]))
    given, rest, _order = options.parse_args(shlex.split(command.partition(" worker")[2]))
    assert rest == []
    every = {job.name for job in JOBS}
    chosen, left_out = (set(filter(None, given.get(key, "").split(","))) for key in ("queues", "exclude_queues"))
    assert chosen | left_out <= every
    return (chosen or every) - left_out


@pytest.mark.parametrize("way", COMMANDS)
def test_every_job_has_a_worker_and_no_deadline_waits_behind_the_mail_server(way):
    workers = [queues_of(command) for command in COMMANDS[way] if " worker" in command]

    assert set().union(*workers) == {job.name for job in JOBS}
    for needed in "turns", "mailbox":
        assert any(needed in queues and queues.isdisjoint({"mail", "links"}) for queues in workers)


def test_compose_systemd_and_the_manual_start_celery_alike():
    compose, systemd, manual = ({each for each in way if each.startswith("celery")} for way in COMMANDS.values())

    assert compose == systemd == manual
    assert any(command.endswith("-A campaign beat") for command in compose)


def test_the_proxy_and_the_health_check_find_the_site(client, db):
    arguments = shlex.split(OURS["site"]["command"])[2:]
    serving = load_command_class("campaign", "serve").create_parser("vedette", "serve").parse_args(arguments)
    port, page = re.search(r"'127.0.0.1', (\d+)\).*'GET', '(.*?)'", text("Dockerfile")).groups()

    assert (serving.host, serving.port, serving.smtp_port) == ("0.0.0.0", None, None)
    assert SERVICES["proxy"]["environment"]["UPSTREAM"] == f"site:{WEB_PORT}"
    assert f"UPSTREAM:127.0.0.1:{WEB_PORT}" in text("deploy/Caddyfile")
    assert (int(port), client.get(page).status_code) == (WEB_PORT, 200)


def test_only_the_proxy_is_public_and_no_password_has_a_default():
    published = {name: service["ports"] for name, service in SERVICES.items() if "ports" in service}

    assert published == {"proxy": ["80:80", "443:443"], "site": [f"127.0.0.1:{SMTP_PORT}:{SMTP_PORT}"]}
    assert set(re.findall(r"\$\{\w*PASSWORD(..)", text("compose.yaml"))) == {":?"}
    assert not re.search(r"^\w*(PASSWORD|TOKEN|SECRET)", text("deploy/vedette.env"), re.MULTILINE)


def test_every_container_has_the_same_secret_key_and_settings_that_vedette_accepts():
    home = re.search(r"VEDETTE_HOME=(\S+)", text("Dockerfile"))[1]
    given = {"VEDETTE_URL": "https://club.example", "VEDETTE_ADDRESS": "orders@club.example", "POSTGRES_PASSWORD": "p"}

    for service in OURS.values():
        filled = {
            key: re.sub(r"\$\{(\w+).*?\}", lambda found: given[found[1]], value)
            for key, value in service["environment"].items()
        }
        environment = read_environment(filled)
        assert service["volumes"] == [f"home:{home}"]
        assert environment.database["HOST"] in SERVICES
        assert environment.database["USER"] == SERVICES["postgres"]["environment"]["POSTGRES_USER"]


def test_the_image_is_built_from_all_that_the_wheel_needs_and_nothing_else():
    project = tomllib.loads(text("pyproject.toml"))
    build = project["tool"]["hatch"]["build"]
    needed = {"pyproject.toml", "requirements.lock", project["project"]["readme"], build["hooks"]["custom"]["path"]}
    patterns = [line for line in text(".dockerignore").splitlines() if not line.startswith("#")]

    assert patterns[0] == "*"
    assert {line[1:] for line in patterns if line[0] == "!"} == needed | {*build["targets"]["wheel"]["only-include"]}


def settings_read():
    asked = set()

    class Watched(dict):
        def get(self, key, default=None):
            asked.add(key)
            return super().get(key, default)

    # A provider and a mailbox, so that their own settings are asked for too.
    mailbox = {"VEDETTE_IMAP_URL": "imap+ssl://ann@imap.example.org", "VEDETTE_IMAP_PASSWORD": "horse"}
    read_environment(Watched(mailbox, VEDETTE_PROVIDER="postmark", ANYMAIL_POSTMARK_SERVER_TOKEN="horse"))
    code = "".join(Path.read_text(path, "utf-8") for path in (ROOT / "campaign").rglob("*.py"))
    direct = re.findall(r"os\.(?:environ\.get\(|environ\[|getenv\()\"(\w+)\"(?!\] = )", code)
    return set(SETTING.findall(" ".join([*asked, *direct, *settings_file.KEYS])))


def test_the_manual_lists_every_setting_that_is_read_and_no_other():
    table = text("docs/hosting.md").partition("## Settings")[2].partition("\n## ")[0]
    listed = SETTING.findall(" ".join(re.findall(r"^\|(.*?)\|", table, re.MULTILINE)))

    assert set(listed) == settings_read()


def test_the_files_for_hosts_name_only_settings_that_are_read():
    files = [path for path in (ROOT / "deploy").rglob("*") if path.is_file()]
    files += ["Dockerfile", "compose.yaml", "docs/server.md", "docs/monitoring.md"]

    assert set(SETTING.findall(" ".join(map(text, files)))) <= settings_read()


def test_the_guide_enables_every_unit_and_its_wrapper_can_be_run():
    assert set(re.findall(r"vedette-\w+", " ".join(re.findall("systemctl enable.*", text("docs/server.md"))))) == {
        *UNITS
    }
    assert os.access(ROOT / "deploy/vedette", os.X_OK)


def test_the_alerts_and_the_manual_follow_the_metrics(db):
    vitals = Vitals(**vars(read_vitals()) | {"ages": dict.fromkeys(AGES, 0)})
    exported = {family.name for family in Gauges(vitals).collect()}
    [group] = yaml.safe_load(text("deploy/alerts.yaml"))["groups"]
    alerts, manual = [rule["expr"] for rule in group["rules"]], text("docs/monitoring.md")

    assert set(re.findall(r"vedette_\w+", " ".join(alerts))) <= exported
    assert set(re.findall(r"vedette_\w+", manual)) == exported
    assert {*re.search(r'cause=~"(.*?)"', " ".join(alerts))[1].split("|")} <= {*vitals.held}
    for age in AGES:
        assert f"vedette_{age.name}_seconds > {age.limit}" in alerts
        assert re.search(rf"vedette_{age.name}_seconds.*\| {age.limit} \|", manual)
