from datetime import UTC, datetime

import pytest

from tests.battles.fighting import feud
from tests.battles.toys import install
from tests.hosting import install_toy
from tests.playing import Clock


@pytest.fixture
def clock(db, tmp_path, monkeypatch, settings):
    """It is 08:00 for everybody, on the first of March."""
    monkeypatch.syspath_prepend(install(install_toy(tmp_path)))
    settings.VEDETTE_ZONE = "UTC"
    clock = Clock(monkeypatch)
    clock.now = datetime(clock.now.year + 1, 3, 1, 8, tzinfo=UTC)
    return clock


@pytest.fixture
def war(clock):
    return feud()
