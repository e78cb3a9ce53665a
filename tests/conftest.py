import pytest
from django.db.backends.base.operations import BaseDatabaseOperations

from tests.hosting import Installation, install_toy, own_database
from tests.playing import drop_triggers


@pytest.fixture(scope="session", autouse=True)
def _flush_past_the_triggers():
    """A transactional test ends by emptying every table. The flush puts the triggers back, through post_migrate."""
    flush = BaseDatabaseOperations.execute_sql_flush

    def flush_unguarded(self, statements):
        drop_triggers()
        flush(self, statements)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(BaseDatabaseOperations, "execute_sql_flush", flush_unguarded)
        yield


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """Makes the toy ruleset known, through an entry point like any other."""
    monkeypatch.syspath_prepend(install_toy(tmp_path))


@pytest.fixture
def embedded(tmp_path):
    """Vedette with nothing set up, run in processes of its own."""
    with Installation(tmp_path) as installation:
        yield installation


@pytest.fixture
def on_postgresql(tmp_path):
    with own_database() as url, Installation(tmp_path, DATABASE_URL=url) as installation:
        installation.run("migrate")
        yield installation


@pytest.fixture(params=["embedded", pytest.param("on_postgresql", marks=pytest.mark.service)])
def on_each_database(request):
    return request.getfixturevalue(request.param)
