import gc
import hashlib
import pickle
import shutil
from urllib.parse import urlsplit

import pytest
from django.core.servers.basehttp import WSGIRequestHandler
from django.db.backends.base.operations import BaseDatabaseOperations
from PIL import Image

from campaign.reports.maps import png
from campaign.reports.maps.svg import document
from rules.empires import generator
from tests.hosting import Installation, install_toy, own_database
from tests.playing import Clock, drop_triggers
from tests.workers import Lots

DEAREST = (
    "tests/conformance/",
    "tests/drill/test_drill.py",
    "tests/api/test_schema.py",
    "tests/web/test_every_route.py",
)


def pytest_configure():
    gc.set_threshold(50_000, 20, 20)
    # The live server writes headers and body apart, and each answer would wait 40 ms for a delayed ACK.
    WSGIRequestHandler.disable_nagle_algorithm = True


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items, config):
    """Files are handed out in this order, the dearest first, so that no worker is left with a long one at the end."""
    dear = {item.path for item in items if any(map(item.get_closest_marker, ("service", "browser", "slow")))}
    if hasattr(config, "workerinput"):
        items.sort(key=lambda item: (not item.nodeid.startswith(DEAREST), item.path not in dear))


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    return Lots(config, log) if config.getvalue("dist") == "loadfile" else None


def pytest_collection_finish():
    """Modules and tests last as long as the process, so the collector need not walk them again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def _tiny_pictures(request, monkeypatch):
    """Painting a map is slow. Its SVG is still made, and a few dots that change with it stand for the painting."""

    def dots(page, width):
        digest = hashlib.sha256(f"{width} {document(page)}".encode(errors="replace")).digest()
        return Image.frombytes("L", (8, 4), digest).convert("RGB")

    if not any(map(request.node.get_closest_marker, ("pictures", "browser"))):
        monkeypatch.setattr(png, "paint", dots)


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


@pytest.fixture(scope="session", autouse=True)
def _each_world_made_once():
    """Hundreds of campaigns start from one seed. The generator's own tests import it by name, and so go past this."""
    generate, made = generator.generate, {}

    def remembered(rng, *arguments, **options):
        key = rng.getstate(), repr((arguments, options))
        if key not in made:
            made[key] = pickle.dumps((generate(rng, *arguments, **options), rng.getstate()))
        atlas, state = pickle.loads(made[key])
        rng.setstate(state)
        return atlas

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(generator, "generate", remembered)
        yield


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """Makes the toy ruleset known, through an entry point like any other."""
    monkeypatch.syspath_prepend(install_toy(tmp_path))


@pytest.fixture
def clock(db, toy, monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def never_run(tmp_path):
    """Vedette with nothing set up, run in processes of its own."""
    with Installation(tmp_path) as installation:
        yield installation


@pytest.fixture(scope="session")
def migrated_home(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("migrated")) as installation:
        installation.run("migrate")
    return installation.home


@pytest.fixture
def embedded(never_run, migrated_home):
    """The same after a first run, which has made its empty database."""
    shutil.copytree(migrated_home, never_run.home)
    return never_run


@pytest.fixture(scope="session")
def migrated_database(tmp_path_factory):
    with own_database() as url, Installation(tmp_path_factory.mktemp("template"), DATABASE_URL=url) as installation:
        installation.run("migrate")
        yield urlsplit(url).path.strip("/")


@pytest.fixture
def on_postgresql(tmp_path, migrated_database):
    with own_database(migrated_database) as url, Installation(tmp_path, DATABASE_URL=url) as installation:
        yield installation


@pytest.fixture(params=["embedded", pytest.param("on_postgresql", marks=pytest.mark.service)])
def on_each_database(request):
    return request.getfixturevalue(request.param)
