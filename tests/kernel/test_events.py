import sys

import pytest

from rules.kernel.events import EVERYONE, Codec, Event, UnknownEvent, encode, events_in, told
from rules.kernel.seats import PUBLIC, REFEREE, SeatError, lay_seats


class Paid(Event, frozen=True, kw_only=True, tag="test.paid"):
    version = 3

    pence: int

    @classmethod
    def upcast(cls, fields, version):
        return {"shillings": fields["pounds"] * 20} if version == 1 else {"pence": fields["shillings"] * 12}


def test_an_event_is_told_to_its_audience_alone_and_never_says_who_else_heard():
    events = [Paid(pence=1), Paid(pence=2, audience=("S1", "S2")), Paid(pence=3, audience=EVERYONE)]

    assert told(events, "S1") == [Paid(pence=2), Paid(pence=3)]
    assert told(events, "S3") == told(events, PUBLIC) == [Paid(pence=3)]
    assert len(told(events, REFEREE)) == 3


def test_old_versions_are_upcast_one_at_a_time():
    codec = Codec([Paid])

    assert codec.decode("test.paid", 3, encode(Paid(pence=5))) == Paid(pence=5)
    assert codec.decode("test.paid", 1, '{"pounds": 2}') == Paid(pence=480)


@pytest.mark.parametrize(("tag", "version"), [("test.paid", 4), ("test.unheard_of", 1)])
def test_an_event_from_a_later_release_is_refused(tag, version):
    with pytest.raises(UnknownEvent, match="later release"):
        Codec([Paid]).decode(tag, version, "{}")


def test_bots_get_names_that_no_player_has():
    names = [seat.name for seat in lay_seats(["ALDMARK", " Jean  Éric "], 98)]

    assert names[:2] == ["ALDMARK", "Jean Éric"]
    assert len({name.upper() for name in names}) == 100


@pytest.mark.parametrize("names", [["Red", "réd"], ["All"], ["Arbitre"], ["S2"], ["A: B"], [""], ["x" * 41]])
def test_a_seat_name_that_orders_could_mistake_is_refused(names):
    with pytest.raises(SeatError, match="cannot name a seat"):
        lay_seats(names, 0)


class Dealing(Event, frozen=True, kw_only=True):
    seat: str


class Sold(Dealing, frozen=True, kw_only=True, tag="test.sold"):
    pass


class Resold(Sold, frozen=True, kw_only=True, tag="test.resold"):
    pass


def test_a_modules_events_leave_out_its_bases_and_what_it_imports():
    assert events_in(sys.modules[__name__]) == (Paid, Sold, Resold)
