import pytest

from campaign.environment import BadSetting, Smtp, read_environment


def test_with_nothing_set_everything_lives_in_a_folder_of_the_users():
    environment = read_environment({"DATABASE_URL": " "})

    assert environment.home.name == ".vedette"
    assert environment.database["NAME"] == str(environment.home / "vedette.sqlite3")
    assert (environment.smtp.host, environment.broker_url) == ("", "")


def test_a_mail_url_gives_its_port_and_decodes_its_password():
    smtp = read_environment({"EMAIL_URL": "smtp+tls://ann%40example.org:a%2Fb@mail.example.org"}).smtp

    assert smtp == Smtp("mail.example.org", 587, "ann@example.org", "a/b", "smtp+tls")


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("VEDETTE_HOME", __file__, "is a file"),
        ("VEDETTE_ADDRESS", "orders", "bare address"),
        ("VEDETTE_ADDRESS", "a+b@example.org", "no \\+"),
        ("VEDETTE_URL", "vedette.example.org", "must start with http"),
        ("VEDETTE_URL", "https://example.org/vedette", "only the site"),
        ("VEDETTE_LANGUAGE", "de", "en or fr"),
        ("VEDETTE_HOSTS", "all", "chosen .* or anyone"),
        ("VEDETTE_ZONE", "Mars", "not a time zone"),
        ("DATABASE_URL", "mysql://ann:hunter2@db.example/vedette", "must start with postgres"),
        ("DATABASE_URL", "postgres://ann:hunter2@db.example", "names no database"),
        ("EMAIL_URL", "smtp://ann:hunter2/x@mail.example", "percent-encoded"),
        ("EMAIL_URL", "smtp://", "names no host"),
        ("CELERY_BROKER_URL", "broker.example:6379", "must start with redis"),
    ],
)
def test_a_bad_setting_is_named_with_its_cause_and_never_its_password(key, value, cause):
    with pytest.raises(BadSetting, match=f"^{key}: .*{cause}") as refusal:
        read_environment({key: value})

    assert "hunter2" not in str(refusal.value)
