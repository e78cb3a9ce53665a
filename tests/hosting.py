"""Runs Vedette from outside, in real processes, with the toy ruleset installed."""

import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from tests.settings import POSTGRESQL_URL

ROOT = Path(__file__).resolve().parent.parent


def install_toy(folder):
    package = folder / "site" / "toy-1.dist-info"
    package.mkdir(parents=True, exist_ok=True)
    (package / "METADATA").write_text("Metadata-Version: 2.1\nName: toy\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[vedette.rulesets]\ntoy = tests.toy:TOY\n")
    (folder / "toy.toml").write_text('ruleset = "toy"\n')
    return package.parent


@contextmanager
def own_database(template="template0"):
    name = f"vedette_test_{secrets.token_hex(6)}"
    with psycopg.connect(POSTGRESQL_URL, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        try:
            yield urlsplit(POSTGRESQL_URL)._replace(path=f"/{name}").geturl()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def wait_for(probe, seconds=60):
    end = time.monotonic() + seconds
    while not (found := probe()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.05)
    return found


def new_campaign(scenario="toy.toml"):
    people = "--referee referee@example.org --player Red=red@example.org --player Blue=blue@example.org"
    return ["campaign", "new", str(scenario), "--name", "trial", *people.split()]


class Installation:
    def __init__(self, folder, **settings):
        self.folder, self.home, self.processes = folder, folder / "home", []
        self.env = os.environ | {
            "VEDETTE_HOME": str(self.home),
            "PYTHONPATH": os.pathsep.join(map(str, [install_toy(folder), ROOT])),
            "DJANGO_SETTINGS_MODULE": "campaign.settings",
            **settings,
        }

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        for process in self.processes:
            process.terminate()
        for process in self.processes:
            with process:
                process.wait(60)

    def python(self, *arguments, **streams):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams
        process = subprocess.Popen([sys.executable, *arguments], env=self.env, cwd=self.folder, text=True, **pipes)
        self.processes.append(process)
        return process

    def start(self, *arguments):
        return self.python(ROOT / "manage.py", *arguments)

    def attempt(self, *arguments, stdin=""):
        process = self.start(*arguments)
        out, errors = process.communicate(stdin, timeout=120)
        return process.returncode, out, errors

    def run(self, *arguments, stdin=""):
        code, out, errors = self.attempt(*arguments, stdin=stdin)
        assert code == 0, errors
        return out

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--json"))
