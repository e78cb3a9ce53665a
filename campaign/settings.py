"""Django's settings. What a host may change comes from the environment: see docs/hosting.md."""

import os
from pathlib import Path
from urllib.parse import urlsplit

import font_source_sans_pro
import font_source_serif_pro
from django.utils.functional import lazy

from campaign.api.settings import REST_FRAMEWORK, SPECTACULAR_SETTINGS  # noqa: F401
from campaign.environment import read_environment, secret_key
from campaign.logs import logging_settings

_environment = read_environment(os.environ)
_YEAR = 365 * 24 * 3600
_package = Path(__file__).resolve().parent
# The wheel carries these folders inside the package; a checkout has them beside it.
_data = _package if (_package / "fixtures").is_dir() else _package.parent

VEDETTE_HOME = _environment.home
VEDETTE_ADDRESS = _environment.address
VEDETTE_URL = _environment.url
VEDETTE_AUTHSERV_ID = os.environ.get("VEDETTE_AUTHSERV_ID", "").strip()
VEDETTE_LANGUAGE = _environment.language
VEDETTE_ZONE = _environment.zone
VEDETTE_HOSTS = _environment.hosts
VEDETTE_FIXTURES = _data / "fixtures"
VEDETTE_PROVIDER = _environment.provider.name
VEDETTE_IMAP = _environment.imap
VEDETTE_BACKUPS = _environment.backups
VEDETTE_METRICS_TOKEN = _environment.metrics_token
VEDETTE_SECRETS = [VEDETTE_METRICS_TOKEN, _environment.smtp.password, *_environment.provider.secrets]

DEBUG = False
# Lazy, so that a command which signs nothing creates nothing.
SECRET_KEY = lazy(secret_key, str)(VEDETTE_HOME)
ALLOWED_HOSTS = [urlsplit(VEDETTE_URL).hostname or "", "127.0.0.1", "localhost", "[::1]"]
CSRF_TRUSTED_ORIGINS = [VEDETTE_URL]
SESSION_ENGINE = "campaign.web.sessions"
SESSION_COOKIE_AGE = _YEAR
# Links carry secrets. With no-referrer, a browser would also blank the Origin that the CSRF check needs.
SECURE_REFERRER_POLICY = "strict-origin"
if VEDETTE_URL.startswith("https:"):
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(VEDETTE_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = _YEAR
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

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

_smtp = _environment.smtp
EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend" if _smtp.host else "campaign.mail.outbound.local.Backend"
if VEDETTE_PROVIDER:
    EMAIL_BACKEND = f"anymail.backends.{VEDETTE_PROVIDER}.EmailBackend"
ANYMAIL = _environment.provider.anymail
if "WEBHOOK_SECRET" in ANYMAIL:
    # A provider posts a mail of 10 MB escaped, and often twice: whole and in parts.
    DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024 * 1024
EMAIL_HOST = _smtp.host
EMAIL_PORT = _smtp.port
EMAIL_HOST_USER = _smtp.user
EMAIL_HOST_PASSWORD = _smtp.password
EMAIL_USE_TLS = _smtp.scheme == "smtp+tls"
EMAIL_USE_SSL = _smtp.scheme == "smtp+ssl"
EMAIL_TIMEOUT = 30
DEFAULT_FROM_EMAIL = VEDETTE_ADDRESS

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français")]
LOCALE_PATHS = [_package / "locale"]
TIME_ZONE = "UTC"
USE_TZ = True

LOGGING = logging_settings(_environment.log_format, _environment.log_level)
