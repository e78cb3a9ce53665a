import pytest

from tests.lobby.planning import hosts_client, planned


@pytest.fixture
def host(db, toy):
    return hosts_client()


@pytest.fixture
def plan(host):
    """Of three seats, one of them the host's."""
    return planned(host, seats=3, title="Spring war")
