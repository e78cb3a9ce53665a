import asyncio
from contextlib import AsyncExitStack, contextmanager

import pytest
from django.db import OperationalError

from campaign.mail.inbound import arrivals


class Database:
    """As PostgreSQL keeps flags: each falls with the session that raised it."""

    def __init__(self):
        self.connection = None

    def close(self):
        self.connection = None

    def flags(self):
        return len(self.connection or ())

    @contextmanager
    def arriving(self):
        session = self.connection = [] if self.connection is None else self.connection
        session.append("flag")
        yield
        if session is not self.connection or self.refuses_to_lower:
            raise OperationalError("the flag could not be lowered")
        session.pop()

    refuses_to_lower = False


@pytest.fixture
def database(monkeypatch):
    monkeypatch.setattr(arrivals, "connection", database := Database())
    monkeypatch.setattr(arrivals, "arriving", database.arriving)
    monkeypatch.setattr(arrivals, "close_old_connections", lambda: None)
    return database


@pytest.fixture
def stamper(database):
    yield (stamper := arrivals.Stamper())
    stamper.close()


def test_a_flag_that_fell_with_the_database_takes_no_later_flag_down(database, stamper):
    async def overlap():
        earlier = AsyncExitStack()
        await earlier.enter_async_context(stamper.arriving())
        database.close()
        async with stamper.arriving():
            await earlier.aclose()
            return database.flags()

    assert asyncio.run(overlap()) == 1


def test_a_flag_that_cannot_be_lowered_falls_with_its_session(database, stamper):
    async def arrive():
        async with stamper.arriving():
            database.refuses_to_lower = True
            return database.flags()

    assert (asyncio.run(arrive()), database.flags()) == (1, 0)
