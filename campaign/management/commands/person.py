from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError, CommandParser

from campaign.management import common
from campaign.management.database import prepare_database
from campaign.management.status import table
from campaign.roster import addresses
from campaign.roster.models import Address, Person
from campaign.roster.preferences import PREFERENCES, set_preference
from campaign.roster.services import read_address
from rules.kernel.words import nearest

ADDRESS = common.argument(read_address)


class Command(common.Command):
    help = "Show or change someone's addresses, language, zone and mail. The changes hold in all their campaigns."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True, title="actions", parser_class=common.Parser)

        def action(name: str, purpose: str) -> ArgumentParser:
            added = actions.add_parser(name, help=purpose, description=purpose)
            added.add_argument("address", type=ADDRESS, metavar="ADDR", help="any of the person's addresses")
            added.add_argument("--json", action="store_true", help="print only JSON")
            return added

        action("show", "Show their addresses, settings and seats.")
        setting = action("set", "Change their settings, or their main address.")
        for preference in PREFERENCES:
            choices = preference.usage.split()[-1].lower() if preference.choices else "ZONE"
            setting.add_argument(
                f"--{preference.word.en.lower()}", type=common.argument(preference.read), metavar=choices
            )
        setting.add_argument("--main", type=ADDRESS, metavar="ADDR", help="the address that their mail goes to")
        adding = action("add-address", "Register another address for them, at once.")
        adding.add_argument("new", type=ADDRESS, metavar="NEW")
        action("remove-address", "Remove that address, unless it is their only one.")

    def handle(self, *, action: str, address: str, json: bool, **options: Any) -> None:
        prepare_database()
        person = find_person(address)
        try:
            if action == "set":
                _set(person, options)
            elif action == "add-address":
                addresses.register_address(person, options["new"])
            elif action == "remove-address":
                addresses.remove_address(person, address)
        except addresses.AddressError as error:
            raise CommandError(error) from None
        (self._show_json if json else self._show)(person)

    def _show_json(self, person: Person) -> None:
        listed = [
            {"address": each.email, "main": not place, "bounced_at": each.bounced_at, "cause": each.bounce_cause}
            for place, each in enumerate(person.listed_addresses())
        ]
        self.write_json({"address": person.address, "addresses": listed, **_settings(person), "roles": _roles(person)})

    def _show(self, person: Person) -> None:
        rows = []
        for place, each in enumerate(person.listed_addresses()):
            bounce = f" (bounced: {each.bounce_cause or 'no cause given'})" if each.bounced_at else ""
            rows.append(("also" if place else "main address", each.email + bounce))
        rows += [*_settings(person).items(), ("campaigns", ", ".join(_roles(person)) or "none")]
        self.stdout.write("\n".join(table(rows)))


def find_person(email: str) -> Person:
    if found := Address.objects.filter(key=Address.key_of(email)).first():
        return found.person
    near = nearest(Address.key_of(email), Address.objects.values_list("key", flat=True))
    advice = f"Did you mean {near}?" if near else "`vedette campaign status SLUG` shows the players' addresses."
    raise CommandError(f"Nobody is registered at {email}. {advice}")


def _set(person: Person, options: dict[str, Any]) -> None:
    given = [(each, value) for each in PREFERENCES if (value := options[each.word.en.lower()]) is not None]
    if main := options["main"]:
        if not person.has_address(main):
            raise CommandError(f"--main: {main} is not one of their addresses. Use `person add-address` first.")
        addresses.make_main(person, main)
    elif not given:
        raise CommandError("Say what to change, such as --language fr. --help lists the settings.")
    for preference, value in given:
        set_preference(person, preference, value)


def _settings(person: Person) -> dict[str, str]:
    spelt = {preference.word.en.lower(): preference.spelt(person).lower() for preference in PREFERENCES}
    return spelt | {"zone": person.zone}


def _roles(person: Person) -> list[str]:
    seats = [f"{seat.campaign} ({seat.name})" for seat in person.seats.select_related("campaign")]
    return [*seats, *(f"{campaign} (referee)" for campaign in person.refereed.order_by("id"))]
