from typing import Literal

import msgspec
import pytest

from rules.kernel.events import Codec, Event
from scripts.promises import events, surface


def test_every_event_ever_stored_can_still_be_read():
    stored, codec = events.read(), events.present_codec()

    assert list(events.breaches(stored, codec)) == []
    assert [each.tag for each in events.unrecorded(stored, codec)] == [], "run `make promises`"


def test_nothing_public_has_gone():
    promised, public = surface.read(), surface.present()

    assert sorted(promised - public) == []
    assert sorted(public - promised) == [], "run `make promises`"


def event(*fields, version=1, upcast=None, name="Marched"):
    members = {"version": version} | ({"upcast": classmethod(upcast)} if upcast else {})
    return msgspec.defstruct(name, fields, bases=(Event,), namespace=members, frozen=True, kw_only=True, tag="marched")


def place(*fields):
    return "to", msgspec.defstruct("Place", fields, frozen=True, array_like=True)


FORCE, TO, PACE = ("force", str), place(("x", int), ("y", int)), ("pace", Literal["slow", "fast"], "slow")
RELEASED = [events.Stored.of(event(FORCE, TO, PACE))]


def breaches(*kinds):
    return " ".join(events.breaches(RELEASED, Codec(kinds)))


@pytest.mark.parametrize(
    "fields",
    [
        [FORCE, TO],
        [FORCE, TO, PACE, ("days", int, 1)],
        [("army", str), TO, PACE],
        [("force", int), TO, PACE],
        [FORCE, TO, ("pace", Literal["slow", "fast"], "fast")],
        [FORCE, TO, ("pace", Literal["slow"], "slow")],
        [FORCE, place(("y", int), ("x", int)), PACE],
    ],
)
def test_a_change_of_shape_without_a_new_version_is_caught(fields):
    assert "has changed shape" in breaches(event(*fields))


def test_a_new_version_needs_an_upcast_that_works():
    def renamed(_cls, fields, _version):
        return {"army": fields.pop("force"), **fields}

    fields = ("army", str), TO, PACE

    assert "Mend its upcast" in breaches(event(*fields, version=2))
    assert "Mend its upcast" in breaches(event(*fields, version=2, upcast=lambda _cls, fields, _version: fields))
    assert breaches(event(*fields, version=2, upcast=renamed)) == ""


def test_an_event_may_be_renamed_but_never_removed():
    assert breaches(event(PACE, FORCE, TO, name="Moved")) == ""
    assert "has gone" in breaches()


@pytest.mark.parametrize(
    ("later", "is_kept"),
    [
        (lambda count, sides=6, rule="": 0, True),
        (lambda count, sides=6, *, rule: 0, False),
        (lambda count, rule="", sides=6: 0, False),
        (lambda number, sides=6: 0, False),
        (lambda count: 0, False),
    ],
)
def test_a_function_may_only_gain_optional_arguments(later, is_kept):
    promised = set(surface._signature("roll", lambda count, sides=6: 0))

    assert (promised <= set(surface._signature("roll", later))) == is_kept
