"""Who a thread is with, as the seat reads it."""

from dataclasses import dataclass

from django.http import Http404
from django.utils.translation import gettext as _

from campaign.roster.models import Seat
from campaign.turns.messages import ALL, REFEREE
from campaign.turns.post.filing import thread_name
from rules.kernel.languages import all_of


@dataclass(frozen=True)
class Correspondent:
    code: str  # a seat's, ALL or REFEREE
    name: str
    icon: str = ""  # in place of initials
    is_bot: bool = False
    caveat: str = ""  # why no answer will come in the thread


@dataclass(frozen=True)
class Circle:
    """The other side of a thread."""

    thread: str
    members: tuple[Correspondent, ...]

    @property
    def title(self) -> str:
        return all_of(member.name for member in self.members)

    @property
    def is_bots(self) -> bool:
        return all(member.is_bot for member in self.members)


class Directory:
    def __init__(self, seat: Seat) -> None:
        seats = list(seat.campaign.seats.all())
        are_bots = all(other.is_bot for other in seats if other != seat)
        all_bots = _("All the other players are bots, which read no messages.") if are_bots else ""
        self.own = seat.code
        self.by_code = {other.code: _player(other) for other in seats} | {
            ALL: Correspondent(ALL, _("Everyone"), "campaign", are_bots, all_bots),
            REFEREE: Correspondent(REFEREE, _("Referee"), "scales"),
        }

    @property
    def others(self) -> list[Correspondent]:
        return [each for each in self.by_code.values() if each.code != self.own]

    def circle(self, thread: str) -> Circle:
        """Raises Http404. A thread's name is relative to the seat, so no name leads to the thread of others."""
        codes = thread.split("-")
        if not self.by_code.keys() >= set(codes) or thread_name(self.own, codes) != thread:
            raise Http404
        return Circle(thread, tuple(self.by_code[code] for code in codes))


def _player(seat: Seat) -> Correspondent:
    caveat = ""
    if seat.is_bot and seat.has_caretaker:
        caveat = _("%(name)s has resigned, and the caretaker reads no messages.") % {"name": seat.name}
    elif seat.is_bot:
        caveat = _("%(name)s is played by a bot, which reads no messages.") % {"name": seat.name}
    return Correspondent(seat.code, seat.name, is_bot=seat.is_bot, caveat=caveat)
