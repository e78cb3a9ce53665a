"""What people are told of their own settings and addresses."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from campaign.reports.parts import section
from campaign.roster.models import Person
from campaign.roster.preferences import PREFERENCES, SET, Preference
from campaign.roster.wishes import address_usage
from rules.kernel.report import Item, Items, Lines, Paragraph, Report, Section
from rules.kernel.sheets import Problem


@dataclass
class Settled:
    """What came of the SET and ADDRESS lines of one mail, in the person's language as it now is."""

    person: Person
    done: list[str] = field(default_factory=list)
    asked: list[str] = field(default_factory=list)  # new addresses, which have yet to confirm
    problems: list[Problem] = field(default_factory=list)
    shows_preferences: bool = False
    shows_addresses: bool = False


def settled_news(settled: Settled) -> Iterator[str]:
    if settled.done:
        yield _("Your settings were changed.")
    if settled.asked:
        yield _("A new address has yet to confirm.")


def settled_sections(settled: Settled) -> Iterator[Section]:
    if settled.done:
        yield section(_("Settings changed"), Items(tuple(Item(text, tone="good") for text in settled.done)))
    if settled.asked:
        waits = _(
            "%(address)s will be added once it answers our mail to it with CONFIRM. "
            "If no mail comes there, ask the referee to add it."
        )
        yield section(_("New address"), *(Paragraph(waits % {"address": email}) for email in settled.asked))
    if settled.shows_preferences:
        items = tuple(_preference(preference, settled.person) for preference in PREFERENCES)
        how = _("They hold in all your campaigns. To change one, reply with its line.")
        yield section(_("Your settings"), Items(items), Paragraph(how, "quiet"))
    if settled.shows_addresses:
        how = _("You can write from any of them. To change them:")
        yield section(
            _("Your addresses"),
            Items(tuple(_addresses(settled.person))),
            Paragraph(how, "quiet"),
            Lines(address_usage()),
        )


def _preference(preference: Preference, person: Person) -> Item:
    chosen = preference.spelt(person)
    others = " | ".join(word for word in map(str, preference.choices.values()) if word != chosen)
    details = (_("Or: %(choices)s") % {"choices": others},) if others else ()
    return Item(preference.meaning(person), order=f"{SET} {preference.word} {chosen}", details=details)


def _addresses(person: Person) -> Iterator[Item]:
    used = person.address
    for place, address in enumerate(person.listed_addresses()):
        facts = (
            (place == 0, _("This is your main address.")),
            (address.bounced_at is not None, _("Mail to it has bounced. Write from it to use it again.")),
            (address.email == used, _("Your mail goes here.")),
        )
        yield Item(" ".join(text for holds, text in facts if holds), title=address.email)


def address_request_report(asker: str, email: str) -> Report:
    headline = _("%(asker)s plays wargames by mail here, and asks to add %(address)s as their own address.")
    headline %= {"asker": asker, "address": email}
    blocks = (
        Paragraph(headline),
        Paragraph(_("If both addresses are yours, answer this mail within a week, from this address, with:")),
        Lines((_("CONFIRM"),)),
        Paragraph(_("If not, do nothing: the address will not be added, and no game mail will come."), "quiet"),
    )
    return Report(_("Is this address yours?"), (section("", *blocks),), headline)


def address_added_report(email: str) -> Report:
    headline = _("%(address)s is now registered, and you can send orders from it.") % {"address": email}
    how = Paragraph(_("To have your mail sent there from now on, reply with:"))
    line = _("ADDRESS MAIN %(address)s") % {"address": email}
    return Report(_("Address added"), (section("", Paragraph(headline, "good"), how, Lines((line,))),), headline)
