import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from campaign.changeable import save_settings
from campaign.environment import BadSetting, load_environment
from campaign.settings_file import read_settings_file

MAILBOX = "VEDETTE_IMAP_URL=imaps://ann@in.example\nVEDETTE_IMAP_PASSWORD=hunter22\n"


@pytest.fixture
def file(tmp_path, monkeypatch, settings):
    settings.VEDETTE_HOME = tmp_path
    monkeypatch.setenv("VEDETTE_HOME", str(tmp_path))
    return tmp_path / "settings.env"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("=a#é=c", "a#é=c"),
        (" = two words  # a comment", "two words"),
        ("='it'\\''s # $all \"mine\"' # a comment", 'it\'s # $all "mine"'),
        ('="say \\"it\'s\\" \\\\ C:\\new"', 'say "it\'s" \\ C:\\new'),
        ("=“curly”", "curly"),
        ("=", ""),
    ],
)
def test_a_value_is_read_as_people_and_editors_write_it(file, encoding, typed, value):
    file.write_bytes(f"export VEDETTE_IMAP_PASSWORD{typed}\r\n\r\n  # the end\r\n".encode(encoding))
    assert read_settings_file(file.parent).values == {"VEDETTE_IMAP_PASSWORD": value}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"hunter22", "Write a setting like"),
        (b"VEDETTE_IMAP_PASSWORD='hunter22", "do not close"),
        (b"VEDETTE_IMAP_PASSWORD='hunter'22'", "do not close"),
        (b"VEDETTE_IMAP_PASSWORD=hunter22\xe9", "not UTF-8"),
        (b"VEDETTE_IMAP_PASWORD=hunter22", "Did you mean VEDETTE_IMAP_PASSWORD?"),
        (b"VEDETTE_ZONE=UTC", "on line 1 too"),
        (b"VEDETTE_HOME=/elsewhere", "only the environment"),
        (b"EMAIL_URL=ann:hunter22@out.example", "EMAIL_URL: It must start with"),
    ],
)
def test_an_error_names_its_line_and_repeats_no_password(file, line, cause):
    file.write_bytes(b"VEDETTE_ZONE=UTC\r\n\r\n" + line)
    with pytest.raises(BadSetting, match=r"settings\.env, line 3: ") as error:
        load_environment()
    assert (cause in str(error.value), "hunter" in str(error.value)) == (True, False)


def test_the_environment_wins_unless_it_is_blank(file, monkeypatch):
    file.write_text("VEDETTE_ZONE=Europe/Paris\nVEDETTE_LANGUAGE=fr\n")
    monkeypatch.setenv("VEDETTE_ZONE", "Asia/Tokyo")
    monkeypatch.setenv("VEDETTE_LANGUAGE", " ")
    assert (load_environment().zone, load_environment().language) == ("Asia/Tokyo", "fr")


def test_a_saved_password_is_not_used_for_another_server_in_the_environment(file, monkeypatch):
    file.write_text(MAILBOX)
    monkeypatch.setenv("VEDETTE_IMAP_URL", "imaps://ann@else.example")
    with pytest.raises(BadSetting, match="VEDETTE_IMAP_PASSWORD: It is not set"):
        load_environment()


def test_saving_keeps_other_lines_and_makes_the_file_private(file):
    file.write_text("# mine\nexport VEDETTE_ZONE=UTC\nVEDETTE_HOSTS = anyone # for now\nVEDETTE_LANGUAGE=fr\n")
    save_settings({"VEDETTE_ZONE": "Asia/Tokyo", "VEDETTE_LANGUAGE": "", "VEDETTE_AUTHSERV_ID": "it's"})
    expected = "# mine\nVEDETTE_ZONE='Asia/Tokyo'\nVEDETTE_HOSTS = anyone # for now\nVEDETTE_AUTHSERV_ID='it'\\''s'\n"
    assert (file.read_text(), stat.S_IMODE(file.stat().st_mode)) == (expected, 0o600)


def test_a_bad_value_or_a_full_disk_changes_nothing(file, settings, monkeypatch):
    def full(_handle):
        raise OSError(28, "No space left on device")

    file.write_text(MAILBOX)
    with pytest.raises(BadSetting, match="VEDETTE_IMAP_PASSWORD"):
        save_settings({"VEDETTE_IMAP_PASSWORD": ""})
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(BadSetting, match="No space left"):
        save_settings({"VEDETTE_ZONE": "Asia/Tokyo"})
    assert (file.read_text(), settings.VEDETTE_ZONE) == (MAILBOX, "UTC")
    assert {path.name for path in file.parent.iterdir()} == {"settings.env", ".settings.env.lock"}


def test_saves_that_race_lose_nothing(file):
    keys = [f"ANYMAIL_KEY_{number}" for number in range(8)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda key: save_settings({key: "x"}), keys))
    assert sorted(read_settings_file(file.parent).values) == keys


@pytest.mark.slow
def test_a_command_reads_the_file_and_the_demo_does_not(embedded):
    (embedded.home / "settings.env").write_text("VEDETTE_ZONE=Mars\n")
    code, _out, errors = embedded.attempt("mail", "log")
    assert (code, errors.count("\n"), "line 1: VEDETTE_ZONE" in errors) == (75, 1, True)

    demo = embedded.start("serve", "--demo", "--port", "0", "--smtp-port", "0")
    assert "Your campaign is ready" in demo.stdout.readline()
    demo.terminate()
    assert "first-run" not in demo.stdout.read()
