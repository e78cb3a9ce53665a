import re
import shutil
import sqlite3
from contextlib import closing
from email import message_from_bytes, policy

import psycopg
import pytest

from campaign.environment import BadSetting
from campaign.management import occupancy
from tests.hosting import Installation, new_campaign, wait_for
from tests.mail.post import RED, REFEREE, reply, words

ORDERS = "campaign", "orders", "trial", "--seat", "Red"


def sql(database, statement):
    with closing(sqlite3.connect(database)) as opened, opened:
        return opened.execute(statement).fetchall()


def mails(vedette, to, subject):
    def find():
        files = (vedette.home / "mailbox/new").glob("*")
        kept = (message_from_bytes(file.read_bytes(), policy=policy.default) for file in files)
        return [mail for mail in kept if mail["To"] == to and subject in mail["Subject"] + words(mail)]

    return wait_for(find)


def contents(home):
    return {path.name: path.read_bytes() for path in home.iterdir() if path.is_file() and path.suffix != ".lock"}


@pytest.mark.slow
def test_a_backup_is_made_and_restored_while_serve_runs(embedded):
    embedded.env["VEDETTE_BACKUPS"] = str(embedded.folder / "nights")
    embedded.run(*new_campaign())
    server = embedded.start("serve", "--port", "0", "--smtp-port", "0")
    wait_for(lambda: list((embedded.folder / "nights").glob("vedette-*-nightly-*.backup")))
    embedded.run(*ORDERS, "-", stdin="BID 3")
    embedded.run("backup", "a.backup")
    embedded.run("campaign", "resolve", "trial")
    embedded.run("person", "blue@example.org", "--erase", stdin="yes\n")

    said = embedded.run("restore", "a.backup")

    assert "wait until a referee resumes them: trial." in said
    [replaced] = re.findall(r"kept in (\S+)\. ", said)
    assert sql(f"{replaced}/vedette.sqlite3", "SELECT max(turn) FROM turns_opening") == [(2,)]
    assert sql(embedded.home / "vedette.sqlite3", "SELECT email FROM roster_address ORDER BY 1") == [(RED,), (REFEREE,)]
    mails(embedded, REFEREE, "restored from a backup")
    [notice] = mails(embedded, RED, "restored from a backup")
    embedded.run("mail", "receive", stdin=reply(notice, "STATUS").as_string())
    [receipt] = wait_for(lambda: [mail for mail in mails(embedded, RED, "BID 3") if mail["In-Reply-To"]])
    assert receipt["X-Vedette-Turn"] == "1"
    assert server.poll() is None
    embedded.run("campaign", "verify", "trial")
    server.terminate()
    assert "Traceback" not in server.communicate(timeout=60)[1]
    assert server.returncode == 0


@pytest.mark.slow
def test_a_backup_mends_an_empty_home_and_a_corrupt_one(embedded, tmp_path):
    (embedded.home / "settings.env").write_text("VEDETTE_ZONE=Europe/Paris\n")
    embedded.run(*new_campaign())
    file, was = embedded.json("backup")["file"], contents(embedded.home)

    (tmp_path / "new").mkdir()
    with Installation(tmp_path / "new") as new:
        assert new.json("restore", file)["replaced"] is None
        assert [contents(new.home)[name] for name in ("secret-key", "settings.env")] == [
            was["secret-key"],
            was["settings.env"],
        ]
        assert {path.stat().st_mode & 0o777 for path in new.home.iterdir() if path.suffix != ".lock"} == {0o600}

    for name, garbage in ("vedette.sqlite3", "garbage" * 999), ("vedette.sqlite3-wal", "more"), ("secret-key", ""):
        (embedded.home / name).write_text(garbage)
    (embedded.home / "restore-unfinished").touch()
    assert "was cut short. Run `vedette restore FILE` again." in embedded.attempt("campaign", "status", "trial")[2]
    kept = embedded.home / embedded.json("restore", file)["replaced"]
    assert (kept / "vedette.sqlite3").read_text() == "garbage" * 999
    assert embedded.json("campaign", "status", "trial")["state"] == "paused"


@pytest.mark.slow
def test_what_is_cut_or_newer_is_refused_and_changes_nothing(embedded):
    database, file = embedded.home / "vedette.sqlite3", embedded.folder / "a.backup"
    sql(database, "INSERT INTO django_migrations (app, name, applied) VALUES ('turns', '9999_later', '2040-01-01')")
    embedded.run("backup", "a.backup")
    was = contents(embedded.home)

    assert "A newer release of Vedette has upgraded this database" in embedded.attempt("migrate")[2]
    code, _out, errors = embedded.attempt("restore", "a.backup")
    assert (code, "made by a newer Vedette" in errors) == (1, True)
    file.write_bytes(file.read_bytes()[:-100])
    code, _out, errors = embedded.attempt("restore", "a.backup")
    assert (code, errors) == (1, "a.backup has been cut short or altered since it was made. Nothing was changed.\n")
    assert contents(embedded.home) == was
    assert [path for path in embedded.home.iterdir() if path.is_dir()] == []


@pytest.mark.slow
def test_an_upgrade_waits_for_a_backup_of_the_database_as_it_was(embedded):
    embedded.run("migrate", "api", "zero")
    tables = "SELECT count(*) FROM sqlite_master WHERE name = 'api_token'"
    (embedded.home / "backups").touch()  # in the folder's way
    code, _out, errors = embedded.attempt("migrate")
    assert (code, sql(embedded.home / "vedette.sqlite3", tables)) == (1, [(0,)])
    assert "must be backed up before this release can upgrade it" in errors

    (embedded.home / "backups").unlink()
    embedded.run("migrate")
    [file] = (embedded.home / "backups").glob("before-upgrade-*.backup")
    shutil.unpack_archive(file, embedded.folder / "before", "zip")
    assert sql(embedded.folder / "before/vedette.sqlite3", tables) == [(0,)]
    embedded.run("restore", str(file))
    assert sql(embedded.home / "vedette.sqlite3", tables) == [(1,)]


@pytest.mark.slow
def test_a_token_revoked_since_the_backup_does_not_come_back(embedded):
    embedded.run(*new_campaign())
    embedded.run("token", "new", RED, "leaked")
    embedded.run("backup", "a.backup")
    embedded.run("token", "revoke", RED, "leaked")

    assert "Every API token is revoked" in embedded.run("restore", "a.backup")
    assert sql(embedded.home / "vedette.sqlite3", "SELECT name, revoked_at IS NULL FROM api_token") == [("leaked", 0)]


@pytest.mark.slow
def test_a_drive_that_is_unplugged_does_not_become_a_file(embedded):
    code, _out, errors = embedded.attempt("backup", "usb/")
    assert (code, "There is no folder" in errors, (embedded.folder / "usb").exists()) == (1, True, False)


def test_a_database_that_stays_in_use_is_not_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr(occupancy, "PATIENCE", 0)
    with (
        occupancy.occupy(tmp_path),
        pytest.raises(BadSetting, match="is using the database"),
        occupancy.vacated(tmp_path),
    ):
        pytest.fail("it was taken for vacant")


@pytest.mark.service
def test_postgresql_is_left_to_its_own_tools_and_refused_if_newer(on_postgresql):
    assert "pg_dump" in on_postgresql.attempt("backup")[2]
    assert "pg_restore" in on_postgresql.attempt("restore", "a.backup")[2]
    on_postgresql.run(*new_campaign())
    assert on_postgresql.json("restore", "--loaded-from", "2020-05-06T03:00Z")["waiting"] == ["trial"]
    assert on_postgresql.json("campaign", "status", "trial")["state"] == "paused"
    with psycopg.connect(on_postgresql.env["DATABASE_URL"]) as database:
        database.execute("INSERT INTO django_migrations (app, name, applied) VALUES ('turns', '9999_later', now())")
    for command in ["migrate"], ["campaign", "status", "trial"]:
        code, _out, errors = on_postgresql.attempt(*command)
        assert (code, "A newer release of Vedette" in errors) == (1, True)
