"""What earlier releases stored opens, verifies and plays on."""

import json
import lzma
import subprocess

import pytest

from campaign.archive.importing import import_archive
from rules.kernel.scenarios import ruleset_names
from scripts.promises import KEPT
from tests.hosting import Installation, own_database
from tests.upgrades.opening import battle_plays_on, is_whole_and_plays_on, shows_its_pages

FOLDERS = sorted(path.parent for path in KEPT.glob("*/embedded.json"))


def facts(folder, name="embedded.json"):
    return json.loads((folder / name).read_text("utf-8"))


ARCHIVES = [pytest.param(folder, name, id=f"{folder.name}-{name}") for folder in FOLDERS for name in facts(folder)]
each_folder = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def test_every_ruleset_has_an_archive():
    assert {path.stem for path in KEPT.glob("*/*.zip")} >= set(ruleset_names())


@pytest.mark.parametrize(("folder", "name"), ARCHIVES)
def test_an_archive(db, folder, name):
    import_archive(folder / f"{name}.zip")

    is_whole_and_plays_on(name, facts(folder)[name])


@each_folder
def test_an_archive_made_in_the_middle_of_a_linked_battle(db, folder):
    import_archive(folder / "linked.zip")

    battle_plays_on()


@pytest.mark.slow
@pytest.mark.parametrize(("folder", "name"), ARCHIVES)
def test_the_pages_of_an_archive(db, folder, name):
    import_archive(folder / f"{name}.zip")

    shows_its_pages(facts(folder)[name])


def tried_in(installation, kept):
    out, errors = installation.python("-m", "tests.upgrades.opening", kept).communicate(timeout=300)
    assert out, errors
    return out.split()


@pytest.mark.slow
@each_folder
def test_an_embedded_database(never_run, folder):
    never_run.run("restore", folder / "embedded.backup")

    assert tried_in(never_run, folder / "embedded.json") == list(facts(folder))


@pytest.mark.service
@each_folder
def test_a_postgresql_database(tmp_path, folder):
    with own_database() as url, Installation(tmp_path, DATABASE_URL=url) as installation:
        dump = lzma.decompress((folder / "postgresql.sql.xz").read_bytes())
        subprocess.run(["psql", "--set=ON_ERROR_STOP=1", url], input=dump, stdout=subprocess.DEVNULL, check=True)
        installation.run("migrate")

        assert tried_in(installation, folder / "postgresql.json") == list(facts(folder, "postgresql.json"))
