"""Saved game states, so that a turn's cost does not grow with the campaign's age."""

import zlib
from contextlib import suppress

import msgspec

from campaign.journal.models import Snapshot
from rules.kernel.game import AnyRuleset, Game

UNREADABLE = (zlib.error, msgspec.DecodeError)


def save_snapshot(stream_id: int, sequence: int, game: Game) -> None:
    Snapshot.objects.create(stream_id=stream_id, sequence=sequence, packed=zlib.compress(game.snapshot(), 1))


def restore(snapshot: Snapshot, ruleset: AnyRuleset, secret: bytes) -> Game:
    """Raises one of UNREADABLE: msgspec.ValidationError if a release has changed the state's shape since."""
    return Game.restore(ruleset, secret, zlib.decompress(snapshot.packed))


def nearest_game(stream_id: int, ruleset: AnyRuleset, secret: bytes, until: int | None) -> tuple[Game, int]:
    """The latest saved game not past `until`, and its sequence; failing that, a blank one."""
    snapshots = Snapshot.objects.filter(stream_id=stream_id).order_by("-sequence")
    snapshot = (snapshots if until is None else snapshots.filter(sequence__lte=until)).first()
    if snapshot:
        with suppress(*UNREADABLE):
            return restore(snapshot, ruleset, secret), snapshot.sequence
    return Game(ruleset, secret), 0
