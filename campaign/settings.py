"""Django's settings. What a host may change comes from the environment and a file: see docs/hosting.md."""

import gc
from pathlib import Path

import font_source_sans_pro
import font_source_serif_pro
from django.utils.functional import lazy

from campaign.api.settings import REST_FRAMEWORK, SPECTACULAR_SETTINGS  # noqa: F401
from campaign.changeable import YEAR, changeable_settings
from campaign.environment import load_environment, secret_key
from campaign.logs import logging_settings
from campaign.mail_environment import Imap

gc.set_threshold(50_000)  # a turn or a map makes objects by the ten thousand, and hardly a cycle

_environment = load_environment()
_package = Path(__file__).resolve().parent
# The wheel carries these folders inside the package; a checkout has them beside it.
_data = _package if (_package / "fixtures").is_dir() else _package.parent

_changeable = changeable_settings(_environment)
globals().update(_changeable)
# Those of ours are named again, to give them their types.
VEDETTE_ADDRESS: str = _changeable["VEDETTE_ADDRESS"]
VEDETTE_URL: str = _changeable["VEDETTE_URL"]
VEDETTE_URL_IS_GIVEN: bool = _changeable["VEDETTE_URL_IS_GIVEN"]
VEDETTE_LANGUAGE: str = _changeable["VEDETTE_LANGUAGE"]
VEDETTE_ZONE: str = _changeable["VEDETTE_ZONE"]
VEDETTE_IMAP: Imap | None = _changeable["VEDETTE_IMAP"]
VEDETTE_BACKUPS: Path | None = _changeable["VEDETTE_BACKUPS"]
VEDETTE_SECRETS: list[str] = _changeable["VEDETTE_SECRETS"]

VEDETTE_HOME = _environment.home
VEDETTE_AUTHSERV_ID = _environment.authserv_id
VEDETTE_HOSTS = _environment.hosts
VEDETTE_FIXTURES = _data / "fixtures"
VEDETTE_PROVIDER = _environment.provider.name
VEDETTE_METRICS_TOKEN = _environment.metrics_token

DEBUG = False
# Lazy, so that a command which signs nothing creates nothing.
SECRET_KEY = lazy(secret_key, str)(VEDETTE_HOME)
SESSION_ENGINE = "campaign.web.sessions"
SESSION_COOKIE_AGE = YEAR
# Links carry secrets. With no-referrer, a browser would also blank the Origin that the CSRF check needs.
SECURE_REFERRER_POLICY = "strict-origin"
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]

INSTALLED_APPS = [
    "campaign",
    "campaign.journal",
    "campaign.roster",
    "campaign.turns",
    "campaign.turns.post",
    "campaign.mail",
    "campaign.mail.imap",
    "campaign.lobby",
    "campaign.referee",
    "campaign.api",
    "campaign.web",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]
MIDDLEWARE = [
    "campaign.web.proxy.forwarded",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "campaign.web.middleware.guarded",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "campaign.web.middleware.in_the_visitors_language",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "campaign.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_data / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "campaign.web.access.visitor_context",
            ]
        },
    }
]
FORM_RENDERER = "campaign.web.forms.Renderer"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

# The files are served from where they are installed, so a host has no collectstatic to run.
STATIC_URL = "/static/"
STATICFILES_DIRS = [("sans", font_source_sans_pro.font_directory), ("serif", font_source_serif_pro.font_directory)]
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = r"\.otf$"

DATABASES = {"default": _environment.database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CELERY_BROKER_URL = _environment.broker_url

ANYMAIL = _environment.provider.anymail
if "WEBHOOK_SECRET" in ANYMAIL:
    # A provider posts a mail of 10 MB escaped, and often twice: whole and in parts.
    DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024 * 1024
EMAIL_TIMEOUT = 30

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français")]
LOCALE_PATHS = [_package / "locale"]
TIME_ZONE = "UTC"
USE_TZ = True

LOGGING = logging_settings(_environment.log_format, _environment.log_level)
