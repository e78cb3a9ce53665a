"""What all the reports of one opening are made from. It is loaded once, not once for each seat."""

from collections import defaultdict
from functools import lru_cache

from campaign.roster.models import Seat
from campaign.turns.models import Opening
from campaign.turns.selectors import game_at, letters_to_print, news_between, played_before, seal_of
from rules.kernel.events import EVERYONE, Event, told


class Past:
    """Shared between threads, so nothing may change it: its game is only for looking at."""

    def __init__(self, opening: Opening) -> None:
        self.game = game_at(opening)
        self.seal = seal_of(opening)
        self._last = played_before(opening).last()
        span = opening.campaign, self._last.began if self._last else 0, opening.began
        self.letters, self._news = tuple(letters_to_print(*span)), news_between(*span)
        self._alike = played_before(opening).filter(step_kind=opening.step_kind)
        is_alike = self._last is None or self._last.step_kind == opening.step_kind
        self._last_alike = self._last if is_alike else self._alike.last()
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, event in enumerate(self._news):
            for viewer in event.audience:
                self._places[viewer].append(place)

    def told_to(self, viewer: str) -> list[Event]:
        """For a seat or the public. The index only spares looking at others' events: `told` decides."""
        places = {place for name in (viewer, *EVERYONE) for place in self._places.get(name, ())}
        return told((self._news[place] for place in sorted(places)), viewer)

    def is_first_for(self, seat: Seat) -> bool:
        return self._last is None or self._last.turn < seat.first_turn

    def was_ever_asked_of(self, seat: Seat) -> bool:
        """Whether a step of this kind has awaited the seat before."""
        if (last := self._last_alike) is None or last.turn < seat.first_turn:
            return False
        if seat.code in last.first_awaits:
            return True
        return self._alike.filter(turn__gte=seat.first_turn, first_awaits__icontains=f'"{seat.code}"').exists()


# History is never rewritten and no id is used twice, so this cannot go stale. Reports go out an opening at a time.
@lru_cache(maxsize=2)
def past_of(opening: Opening) -> Past:
    return Past(opening)
