"""Carrying out the lines of a mail that concern its writer, and no turn."""

from collections.abc import Callable, Sequence

from django.utils.translation import gettext as _

from campaign.mail.models import OutgoingMail
from campaign.reports.settings import Settled
from campaign.roster import addresses
from campaign.roster.languages import speaking
from campaign.roster.models import AddressRequest, Person, Seat
from campaign.roster.preferences import LANGUAGE, Preference, set_preference
from campaign.roster.wishes import ADD, REMOVE, SETTINGS, ChangeAddress, Choose, Show, read_wish
from campaign.turns.messages import sort_lines
from rules.kernel.sheets import Problem

MOST_WISHES = 30  # of one mail
IMPORTED = "imported:"  # in the key of a mail that came in an archive


def split_wishes(lines: Sequence[str], seats: Sequence[Seat]) -> tuple[list[str], list[str]]:
    """The SET, SETTINGS and ADDRESS lines, and the others. Inside a message, they are only its text."""
    places = {at for at in sort_lines(lines, seats, confirmed=False).places if read_wish(lines[at])}
    return [lines[at] for at in sorted(places)], [line for at, line in enumerate(lines) if at not in places]


def grant(person: Person, lines: Sequence[str], write_to: Callable[[AddressRequest], object]) -> Settled:
    """`write_to` asks a new address to confirm."""
    lines, excess = lines[:MOST_WISHES], lines[MOST_WISHES:]
    # The language goes first, since all the rest is answered in it.
    for wish in map(read_wish, lines):
        if isinstance(wish, Choose) and wish.preference is LANGUAGE:
            set_preference(person, LANGUAGE, wish.value)
    settled = Settled(person)
    chosen: dict[str, Preference] = {}
    with speaking(person.language):
        for wish in map(read_wish, lines):
            match wish:
                case Choose():
                    set_preference(person, wish.preference, wish.value)
                    chosen[wish.preference.field] = wish.preference
                case ChangeAddress():
                    try:
                        _change_address(settled, wish, write_to)
                    except addresses.AddressError as error:
                        settled.problems.append(Problem(wish.line, "error", str(error)))
                    settled.shows_addresses = True
                case Show():
                    settled.shows_addresses = True
                    settled.shows_preferences |= wish.what is SETTINGS
                case Problem():
                    settled.problems.append(wish)
        settled.done[:0] = [preference.meaning(person) for preference in chosen.values()]
        cause = _("One mail changes at most %(most)s settings.") % {"most": MOST_WISHES}
        settled.problems += [Problem(line, "error", cause, _("Send it in another mail.")) for line in excess]
    return settled


def refuse_after_move(person: Person, lines: Sequence[str]) -> Settled:
    """Whoever made an archive knows its tokens, so they are good for its campaign, and never for a person's account."""
    cause = _("You answered a mail from before the campaign was moved, so no setting was changed.")
    fix = _("Send this line again, in a reply to this mail.")
    return Settled(person, problems=[Problem(line, "error", cause, fix) for line in lines[:MOST_WISHES]])


def is_imported(mail: OutgoingMail) -> bool:
    return f" {IMPORTED}" in mail.key


def _change_address(settled: Settled, wish: ChangeAddress, write_to: Callable[[AddressRequest], object]) -> None:
    if wish.change is ADD:
        if (request := addresses.request_address(settled.person, wish.email)).is_mailed:
            write_to(request)
        settled.asked.append(wish.email)
    elif wish.change is REMOVE:
        addresses.remove_address(settled.person, wish.email)
        settled.done.append(_("%(address)s has been removed.") % {"address": wish.email})
    else:
        addresses.make_main(settled.person, wish.email)
        settled.done.append(_("%(address)s is now your main address.") % {"address": wish.email})


def key_of(request: AddressRequest, outcome: str = "asked") -> str:
    """Of a mail to an address that is not yet the person's."""
    return f"address {request.id} {outcome}"


def request_in(mail: OutgoingMail) -> AddressRequest | None:
    kind, *rest = mail.key.split()
    return mail.person.address_requests.get(id=rest[0]) if kind == "address" and not is_imported(mail) else None
