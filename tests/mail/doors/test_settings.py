import pytest
from django.core.mail import get_connection

from campaign.environment import BadSetting, read_environment
from campaign.mail_environment import PROVIDERS

IMAP = {"VEDETTE_IMAP_URL": "imap+ssl://ann@example.org@imap.example.org", "VEDETTE_IMAP_PASSWORD": "hunter2"}
MAILGUN = {"VEDETTE_PROVIDER": "Mailgun", "ANYMAIL_MAILGUN_API_KEY": "hunter2"}


def test_a_mailbox_is_named_as_people_write_it():
    environment = read_environment(IMAP | MAILGUN)
    assert str(environment.imap) == "INBOX of ann@example.org at imap.example.org:993"
    assert "hunter2" not in repr(environment)


@pytest.mark.parametrize("name", sorted(set(PROVIDERS) - {"amazon_ses"}))
def test_the_settings_asked_of_a_provider_are_enough_for_anymail(name, settings):
    keys = {f"ANYMAIL_{name.upper()}_{key}": "https://api.example.org/" for key in PROVIDERS[name]}
    settings.ANYMAIL = read_environment({"VEDETTE_PROVIDER": name, **keys}).provider.anymail
    assert get_connection(f"anymail.backends.{name}.EmailBackend").esp_name.lower().replace(" ", "_") == name


@pytest.mark.parametrize(
    ("variables", "error"),
    [
        ({"VEDETTE_PROVIDER": "mailgun://hunter2"}, "VEDETTE_PROVIDER: .*one of amazon_ses"),
        ({"VEDETTE_PROVIDER": "postmark"}, "ANYMAIL_POSTMARK_SERVER_TOKEN: It is not set"),
        (MAILGUN | {"EMAIL_URL": "smtp://mail.example"}, "VEDETTE_PROVIDER: EMAIL_URL is set too"),
        (MAILGUN | {"ANYMAIL_MAILGUN_API_KEY": "“hunter2”"}, "ANYMAIL_MAILGUN_API_KEY: .*curly quote"),
        (MAILGUN | {"ANYMAIL_MAILGUN_API_URL": "https://a:hunter2@b.example"}, "ANYMAIL_MAILGUN_API_URL: .*no user"),
        (MAILGUN | {"ANYMAIL_WEBHOOK_SECRET": "hunter2"}, "ANYMAIL_WEBHOOK_SECRET: .*16 or more"),
        (MAILGUN | {"ANYMAIL_WEBHOOK_SECRET": "a:" + "hunter2" * 3}, "ANYMAIL_MAILGUN_WEBHOOK_SIGNING_KEY: "),
        (IMAP | {"VEDETTE_IMAP_URL": "imap://ann@imap.example"}, r"VEDETTE_IMAP_URL: .*imap\+ssl"),
        (IMAP | {"VEDETTE_IMAP_URL": "imaps://imap.example"}, "VEDETTE_IMAP_URL: It names no user"),
        (IMAP | {"VEDETTE_IMAP_URL": "imaps://ann:hunter2@imap.example"}, "VEDETTE_IMAP_URL: .*no password"),
        (IMAP | {"VEDETTE_IMAP_PASSWORD": ""}, "VEDETTE_IMAP_PASSWORD: It is not set"),
        (IMAP | {"VEDETTE_IMAP_TOKEN": "hunter2"}, "VEDETTE_IMAP_PASSWORD: VEDETTE_IMAP_TOKEN is set too"),
        (IMAP | {"VEDETTE_IMAP_POLL_SECONDS": "0"}, "VEDETTE_IMAP_POLL_SECONDS: .*from 1 to 600"),
    ],
)
def test_a_bad_mail_setting_is_named_and_its_secret_is_not(variables, error):
    with pytest.raises(BadSetting, match=f"^{error}") as refusal:
        read_environment(variables)
    assert "hunter2" not in str(refusal.value)
