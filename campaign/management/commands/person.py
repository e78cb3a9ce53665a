import sys
from argparse import ArgumentParser, BooleanOptionalAction
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.db import transaction

from campaign.archive import erasing, traces
from campaign.management import common
from campaign.management.database import prepare_database
from campaign.management.status import table
from campaign.roster import addresses, signing_in
from campaign.roster.access import may_host
from campaign.roster.models import Address, Person
from campaign.roster.preferences import PREFERENCES, set_preference
from campaign.roster.services import Contact, enrol, person_at, read_address, set_rights
from rules.kernel.words import nearest

ADDRESS = common.argument(read_address)


class Parser(common.Parser):
    def parse_args(self, args: Any = None, namespace: Any = None) -> Any:
        """`person ADDR` is short for `person show ADDR`, and with options for `person set ADDR`."""
        if args and "@" in args[0] and "--erase" in args:
            args = ["erase", *(word for word in args if word != "--erase")]
        elif args and "@" in args[0]:
            args = ["set" if set(args[1:]) - {"--json", "--link"} else "show", *args]
        return super().parse_args(args, namespace)


class Command(common.Command):
    help = (
        "Show or change someone's addresses, mail and rights, sign them in, or erase them. "
        "Before ADDR, show and set are optional, and `person ADDR --erase` is `person erase ADDR`."
    )

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        parser.__class__ = Parser
        return parser

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True, title="actions", parser_class=common.Parser)

        def action(name: str, purpose: str) -> ArgumentParser:
            added = actions.add_parser(name, help=purpose, description=purpose)
            added.add_argument("address", type=ADDRESS, metavar="ADDR", help="any of the person's addresses")
            added.add_argument("--json", action="store_true", help="print only JSON")
            return added

        showing = action("show", "Show their addresses, settings and seats.")
        setting = action("set", "Change their settings, rights or main address. Giving a right registers a newcomer.")
        for each in showing, setting:
            each.add_argument("--link", action="store_true", help="also print a link that signs them in, once")
        setting.add_argument("--operator", action=BooleanOptionalAction, help="they choose who may create campaigns")
        setting.add_argument("--may-host", action=BooleanOptionalAction, help="they may create campaigns")
        for preference in PREFERENCES:
            choices = preference.usage.split()[-1].lower() if preference.choices else "ZONE"
            setting.add_argument(
                f"--{preference.word.en.lower()}", type=common.argument(preference.read), metavar=choices
            )
        setting.add_argument("--main", type=ADDRESS, metavar="ADDR", help="the address that their mail goes to")
        adding = action("add-address", "Register another address for them, at once.")
        adding.add_argument("new", type=ADDRESS, metavar="NEW")
        action("remove-address", "Remove that address, unless it is their only one.")
        erasure = action("erase", "Give up their seats, and erase all that is known of them. It cannot be undone.")
        erasure.add_argument("--yes", action="store_true", help="do not ask to confirm")

    def handle(self, *, action: str, address: str, json: bool, **options: Any) -> None:
        prepare_database()
        if action == "erase":
            self._erase(address, is_confirmed=options["yes"], json=json)
            return
        try:
            person = _act(action, address, options)
        except addresses.AddressError as error:
            raise CommandError(error) from None
        link = settings.VEDETTE_URL + signing_in.issue_link(address) if options.get("link") else ""
        (self._show_json if json else self._show)(person, link)

    def _erase(self, address: str, *, is_confirmed: bool, json: bool) -> None:
        person = None if person_at(address) is None and traces.is_on_record(address) else find_person(address)
        if person and (causes := erasing.obstacles(person)):
            raise CommandError(" ".join([*causes, "Nothing was changed."]))
        if not is_confirmed:
            self._confirm(address, person)
        try:
            left = erasing.erase(person or enrol(Contact(address)))
        except erasing.CannotErase as error:
            raise CommandError(f"{error} Nothing was changed.") from None
        if json:
            self.write_json({"erased": address, "problems": left})
            return
        self.stdout.write(
            f"{address} is erased. The journals keep their sides' names, orders and messages. "
            "Backups and archives made before now still hold everything."
        )

    def _confirm(self, address: str, person: Person | None) -> None:
        listed = ", ".join(each.email for each in person.listed_addresses()) if person else address
        roles = ", ".join(_roles(person)) if person else ""
        question = f"This erases {listed} for good. Campaigns: {roles or 'none'}.\nType yes to go on: "
        self.stderr.write(question, style_func=str, ending="")
        self.stderr.flush()
        if sys.stdin.readline().strip().lower() != "yes":
            raise CommandError("Nothing was changed. To erase without being asked, add --yes.")

    def _show_json(self, person: Person, link: str) -> None:
        listed = [
            {"address": each.email, "main": not place, "bounced_at": each.bounced_at, "cause": each.bounce_cause}
            for place, each in enumerate(person.listed_addresses())
        ]
        shown = {"address": person.address, "addresses": listed, **_settings(person), "roles": _roles(person)}
        rights = {"operator": person.is_operator, "may_host": may_host(person)}
        self.write_json({**shown, **rights, **({"link": link} if link else {})})

    def _show(self, person: Person, link: str) -> None:
        rows = []
        for place, each in enumerate(person.listed_addresses()):
            bounce = f" (bounced: {each.bounce_cause or 'no cause given'})" if each.bounced_at else ""
            rows.append(("also" if place else "main address", each.email + bounce))
        rows += [*_settings(person).items(), ("campaigns", ", ".join(_roles(person)) or "none")]
        rows.append(("rights", "operator" if person.is_operator else "may host" if may_host(person) else "player"))
        self.stdout.write("\n".join(table(rows)))
        if link:
            self.stdout.write(f"\nThis link signs them in once, within {signing_in.MINUTES} minutes:\n\n    {link}\n")


@transaction.atomic
def _act(action: str, address: str, options: dict[str, Any]) -> Person:
    person = enrol(Contact(address)) if options.get("operator") or options.get("may_host") else find_person(address)
    if action == "set":
        _set(person, options)
    elif action == "add-address":
        addresses.register_address(person, options["new"])
    elif action == "remove-address":
        addresses.remove_address(person, address)
    return person


def find_person(email: str) -> Person:
    if found := person_at(email):
        return found
    near = nearest(Address.key_of(email), Address.objects.values_list("key", flat=True))
    advice = f"Did you mean {near}?" if near else "`vedette campaign status SLUG` shows the players' addresses."
    raise CommandError(f"Nobody is registered at {email}. {advice}")


def _set(person: Person, options: dict[str, Any]) -> None:
    given = [(each, value) for each in PREFERENCES if (value := options[each.word.en.lower()]) is not None]
    if main := options["main"]:
        if not person.has_address(main):
            raise CommandError(f"--main: {main} is not one of their addresses. Use `person add-address` first.")
        addresses.make_main(person, main)
    elif not (given or options["link"]) and options["operator"] is options["may_host"] is None:
        raise CommandError("Say what to change, such as --language fr. --help lists the settings.")
    for preference, value in given:
        set_preference(person, preference, value)
    set_rights(person, is_operator=options["operator"], may_host=options["may_host"])


def _settings(person: Person) -> dict[str, str]:
    spelt = {preference.word.en.lower(): preference.spelt(person).lower() for preference in PREFERENCES}
    return spelt | {"zone": person.zone}


def _roles(person: Person) -> list[str]:
    seats = [f"{seat.campaign} ({seat.name})" for seat in person.seats.select_related("campaign")]
    refereed = [f"{campaign} (referee)" for campaign in person.refereed.order_by("id")]
    return [*seats, *refereed, *(f"{campaign} (co-referee)" for campaign in person.co_refereed.order_by("id"))]
