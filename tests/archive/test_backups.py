import errno
import hashlib
import json
import sqlite3
import zipfile
from contextlib import closing
from datetime import UTC, datetime

import pytest
from django.db import connection

from campaign.archive import backup_files, backups
from campaign.archive.backup_files import BackupError

MADE_AT = datetime(2030, 5, 6, 3, tzinfo=UTC)


@pytest.fixture
def home(tmp_path, settings, monkeypatch):
    """With a small database of its own, which is open and has all its rows in its log."""
    settings.VEDETTE_HOME = home = tmp_path / "home"
    home.mkdir()
    (home / "secret-key").write_text("the key")
    (home / "settings.env").write_text("VEDETTE_ZONE=Europe/Paris\n")
    monkeypatch.setitem(connection.settings_dict, "NAME", str(home / "vedette.sqlite3"))
    with closing(sqlite3.connect(home / "vedette.sqlite3")) as live:
        live.executescript("PRAGMA journal_mode=WAL; CREATE TABLE t (line); INSERT INTO t VALUES ('BID 5')")
        live.execute("INSERT INTO t VALUES ('not committed')")
        yield home


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "kept").mkdir()
    return tmp_path / "kept"


def test_a_backup_is_one_private_file_of_what_was_committed(home, folder, tmp_path):
    backups.back_up(folder / "a.backup")

    [file] = folder.iterdir()
    assert file.stat().st_mode & 0o777 == 0o600
    assert file.read_bytes()[-64:].decode() == hashlib.sha256(file.read_bytes()[:-64]).hexdigest()
    with zipfile.ZipFile(file) as archive:
        manifest = json.loads(archive.read("manifest.json"))
        assert (manifest["format"], manifest["version"]) == ("vedette-backup", 1)
        assert manifest["files"]["secret-key"] == {"size": 7, "sha256": hashlib.sha256(b"the key").hexdigest()}
        assert archive.read("settings.env") == b"VEDETTE_ZONE=Europe/Paris\n"
        with closing(sqlite3.connect(archive.extract("vedette.sqlite3", tmp_path))) as copy:
            assert copy.execute("SELECT line FROM t").fetchall() == [("BID 5",)]


def test_a_full_disk_leaves_no_half_file_and_spares_the_older_backup(home, folder, monkeypatch):
    backups.back_up(folder / "a.backup")
    older = (folder / "a.backup").read_bytes()

    def fill_the_disk(_files, _made_at, out):
        out.write(b"PK half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(backup_files, "pack", fill_the_disk)
    for name in "a.backup", "b.backup":
        with pytest.raises(BackupError, match="No space left on device"):
            backups.back_up(folder / name)

    assert {path.name: path.read_bytes() for path in folder.iterdir()} == {"a.backup": older}
    assert not (home / "backing-up").exists()


def test_a_file_that_reads_back_otherwise_is_not_kept(home, folder, monkeypatch):
    monkeypatch.setattr(backups, "sync", lambda path: path.write_bytes(path.read_bytes()[:-1]))
    with pytest.raises(BackupError, match="cut short"):
        backups.back_up(folder / "a.backup")
    assert list(folder.iterdir()) == []


def test_a_damaged_database_is_not_backed_up(home, folder, monkeypatch):
    with closing(sqlite3.connect(damaged := home / "damaged.sqlite3")) as database:
        database.executescript("CREATE TABLE t (line); INSERT INTO t VALUES (zeroblob(20000))")
    damaged.write_bytes(damaged.read_bytes()[:8192].ljust(damaged.stat().st_size, b"\xff"))
    monkeypatch.setitem(connection.settings_dict, "NAME", str(damaged))

    with pytest.raises(BackupError, match="database is damaged"):
        backups.back_up(folder / "a.backup")
    assert list(folder.iterdir()) == []


def test_a_backup_replaces_no_other_kind_of_file(home):
    with pytest.raises(BackupError, match="exists and is not a backup"):
        backups.back_up(home / "secret-key")
    assert (home / "secret-key").read_text() == "the key"


def packed(folder, names=("vedette.sqlite3", "secret-key")):
    (folder / "part").write_text("some bytes")
    with (folder / "a.backup").open("w+b") as out:
        backup_files.pack(dict.fromkeys(names, folder / "part"), MADE_AT, out)
    return folder / "a.backup"


def test_a_backup_cut_or_altered_at_any_byte_is_refused(folder):
    file = packed(folder)
    whole = file.read_bytes()
    assert backup_files.check(file).made_at == MADE_AT

    cut = [whole[:length] for length in range(0, len(whole), 7)]
    altered = [whole[:at] + bytes([whole[at] ^ 0x11]) + whole[at + 1 :] for at in range(len(whole))]
    for spoilt in [*cut, *altered, whole + b"\n"]:
        file.write_bytes(spoilt)
        with pytest.raises(BackupError):
            backup_files.check(file)


def test_a_newer_format_is_refused_as_such(folder):
    with zipfile.ZipFile(folder / "a.backup", "w") as archive:
        archive.writestr("manifest.json", json.dumps({"format": "vedette-backup", "version": 2, "release": "9.1"}))
    with pytest.raises(BackupError, match=r"newer Vedette, release 9\.1"):
        backup_files.check(folder / "a.backup")


@pytest.mark.parametrize("names", [["vedette.sqlite3"], ["vedette.sqlite3", "secret-key", "../elsewhere"]])
def test_only_a_backups_own_files_are_unpacked(folder, names):
    (into := folder / "into").mkdir()
    with pytest.raises(BackupError):
        backup_files.check(packed(folder, names), unpack_into=into)
    assert sorted(path.name for path in folder.rglob("*")) == ["a.backup", "into", "part"]
