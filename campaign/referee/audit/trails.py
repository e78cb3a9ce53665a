"""Why a piece is where it is. Callers check that the reader may see secrets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from campaign.journal.reading import Recorded, entries
from campaign.referee.audit.scribe import Line, Scribe, Span, is_of_game
from campaign.roster.models import Campaign, Person
from campaign.turns.events import PREFIX, ActSubmitted
from campaign.turns.referee_events.fixing import OverrideMade
from campaign.turns.selectors import ruleset_of
from rules.kernel.chronicle import Piece
from rules.kernel.events import encode, tag_of
from rules.kernel.game import Game
from rules.kernel.seats import REFEREE

TURNS_A_PAGE = 6  # of those in which it moved


@dataclass(frozen=True)
class Stride:
    line: Line
    cause: Line | None  # an order with its verdict and dice, a battle, an override


@dataclass(frozen=True)
class Trail:
    piece: Piece
    strides: list[Stride]  # newest first
    older: int | None


def pieces_of(game: Game) -> Sequence[Piece]:
    """Without a chronicle, those that the referee's map can name."""
    if chronicle := game.ruleset.chronicle:
        return chronicle.pieces(game.state)
    tokens = game.ruleset.scene(game.view(REFEREE), ()).tokens
    return [
        Piece(token.id, token.owner or "", token.title or token.id, token.area or "?") for token in tokens if token.id
    ]


def trail_of(reader: Person, campaign: Campaign, piece: Piece, before: int | None = None) -> Trail:
    scribe, chronicle = Scribe(reader, campaign), ruleset_of(campaign).chronicle
    found = entries(campaign.stream_id, until=None if before is None else before - 1).exclude(tag__startswith=PREFIX)
    if chronicle:
        found = found.filter(tag__in=list(map(tag_of, chronicle.moves)))
    for mark in chronicle.marks(piece) if chronicle else [piece.id]:
        found = found.filter(text__contains=f'"{mark}"')
    places = list(dict.fromkeys(map(scribe.place_of, found.reverse().values_list("sequence", flat=True))))
    shown = places[:TURNS_A_PAGE]
    strides = [stride for place in shown for stride in reversed(list(_strides(scribe, scribe.span(place), piece)))]
    if strides and not piece.place:  # only its own events still know its name
        piece = next((named for named in strides[0].line.pieces if named.id == piece.id), piece)
    return Trail(piece, strides, scribe.bounds(shown[-1])[0] if len(places) > len(shown) else None)


def _strides(scribe: Scribe, span: Span, piece: Piece) -> Iterator[Stride]:
    chronicle = ruleset_of(scribe.campaign).chronicle
    at_once: Recorded | None = None  # the events of an act or an override come straight after it
    for record in span.records:
        if not is_of_game(record.event):
            at_once = record if isinstance(record.event, OverrideMade | ActSubmitted) else None
        elif chronicle is None:
            if f'"{piece.id}"' in encode(record.event):
                yield Stride(scribe.line(record), at_once and scribe.line(at_once))
        elif type(record.event) in chronicle.moves and (told := span.telling(record)) and told.moved == piece.id:
            cause = at_once or (None if told.cause is None else span.played[told.cause])
            yield Stride(scribe.line(record), cause and scribe.line(cause))
