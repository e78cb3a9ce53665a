import socket

import pytest

from campaign.changeable import reload_settings
from campaign.roster.services import set_rights
from campaign.web.setup import checking
from tests.visiting import client_of, person


@pytest.fixture(autouse=True)
def home(db, settings, monkeypatch, tmp_path):
    """A site with nothing set. These tests name real providers, so nothing may be looked up or called."""
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *_rest, **_more: pytest.fail(f"{host} was looked up"))
    settings.VEDETTE_HOME = tmp_path / "home"
    settings.VEDETTE_HOME.mkdir()
    monkeypatch.setenv("VEDETTE_HOME", str(settings.VEDETTE_HOME))
    monkeypatch.delenv("VEDETTE_ADDRESS")
    reload_settings()
    return settings.VEDETTE_HOME


@pytest.fixture(autouse=True)
def _no_doctor(monkeypatch):
    monkeypatch.setattr(checking, "_run", lambda check, language: None)


@pytest.fixture
def ann():
    set_rights(person("Ann"), is_operator=True)
    return client_of("Ann")
