"""The suite runs on SQLite, or on PostgreSQL with TEST_ON=postgresql. A host's own settings never reach it."""

import atexit
import os
import shutil
import tempfile

POSTGRESQL_URL = os.environ.get("TEST_DATABASE_URL", "postgres://127.0.0.1:5432/postgres")
REDIS_URL = os.environ.get("TEST_BROKER_URL", "redis://127.0.0.1:6379/0")

for _key in [key for key in os.environ if key.startswith(("VEDETTE_", "CELERY_", "DATABASE_URL", "EMAIL_URL"))]:
    del os.environ[_key]
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process that a test starts would compile everything again
_home = tempfile.mkdtemp(prefix="vedette-tests-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
os.environ |= {"VEDETTE_HOME": _home, "VEDETTE_ADDRESS": "orders@vedette.example"}
_on_postgresql = os.environ.get("TEST_ON") == "postgresql"
if _on_postgresql:
    os.environ["DATABASE_URL"] = POSTGRESQL_URL

from campaign.settings import *  # noqa: E402, F403
from campaign.settings import DATABASES  # noqa: E402

os.environ.pop("DATABASE_URL", None)
WHITENOISE_AUTOREFRESH = True  # spares each client a scan of every static file
if _on_postgresql:
    DATABASES["default"] |= {"TEST": {"NAME": f"vedette_tests_{os.getpid()}"}, "CONN_MAX_AGE": 0}
else:
    # A file, not memory, so that threads lock each other out as they do in `serve`.
    DATABASES["default"]["TEST"] = {"NAME": f"{_home}/tests.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA synchronous=OFF; PRAGMA journal_mode=WAL"
