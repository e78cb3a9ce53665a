from argparse import ArgumentParser
from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.utils import timezone

from campaign.archive.rolls import checked_rolls
from campaign.archive.verify import verify_campaign
from campaign.management import archiving, common, new_campaign
from campaign.management.database import prepare_database
from campaign.management.finding import find_campaign, find_seat
from campaign.management.order_files import read_lines
from campaign.management.status import HOLDS, describe, spell_time, status_of, table
from campaign.referee import timing
from campaign.referee.acts import Warrant
from campaign.referee.fixing import LinesRefused, override
from campaign.referee.undoing import annul
from campaign.reports.receipts import receipt_report
from campaign.reports.rulings import ruling_receipt
from campaign.reports.text import as_text
from campaign.roster.languages import speaking
from campaign.roster.models import Campaign
from campaign.turns import selectors
from campaign.turns.refusals import Refused, TurnClosed
from campaign.turns.sheets import sheet_of
from campaign.turns.submission import submit
from rules.kernel.help import usage
from rules.kernel.seats import PUBLIC, REFEREE

FAULTS_SHOWN = 20


class Command(common.Command):
    help = "Start, follow, rule on, resolve, verify and move campaigns."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True, title="actions", parser_class=common.Parser)

        def action(name: str, purpose: str, *, slug: bool = True, json: bool = True) -> ArgumentParser:
            added = actions.add_parser(name, help=purpose, description=purpose)
            if slug:
                added.add_argument("slug", metavar="SLUG", help="the campaign's name")
            if json:
                added.add_argument("--json", action="store_true", help="print only JSON")
            return added

        new_campaign.add_options(action("new", "Start a campaign at once, at turn 1.", slug=False))
        action("list", "List every campaign.", slug=False)
        action("status", "Show the turn, its deadline and who has given orders.")
        orders = action("orders", "Print a seat's sheet, or submit a file of orders for it.", json=False)
        orders.add_argument("--seat", required=True, metavar="NAME")
        orders.add_argument("file", nargs="?", metavar="FILE", help="- is standard input")
        action("resolve", "Resolve the open turn now, whoever is silent.")
        action("pause", "Stop the clock. The players are told.")
        action("resume", "Start the clock again, with the time that was left. The players are told.")
        ruling = action("override", "Give one of the referee's orders, such as a battle's result.", json=False)
        ruling.add_argument("--reason", required=True, metavar="TEXT", help="the players concerned will read it")
        ruling.add_argument("line", nargs="+", metavar="LINE", help="the order")
        undo = action("annul", "Go back to a turn that has resolved. `resolve` then plays it again.")
        undo.add_argument("--reason", required=True, metavar="TEXT", help="every player will read it")
        undo.add_argument("--turn", type=common.whole_number, metavar="N", help="by default, the last that resolved")
        view = action("view", "Print what a seat knows, as JSON.")
        view.add_argument("--seat", required=True, metavar="NAME", help="a seat, public or referee")
        view.add_argument("--turn", type=common.whole_number, metavar="N", help="as it stood when that turn opened")
        action("verify", "Check the journal's chain and every roll, and replay it against the caches.")
        action("rolls", "Print every roll as a line of JSON, for the players to check at the end.", json=False)
        export = action("export", "Write the whole campaign, with all its secrets, to an archive.")
        export.add_argument("file", metavar="FILE")
        taking = action("import", "Take in an archive. Its campaign is paused.", slug=False)
        taking.add_argument("file", metavar="FILE")
        taking.add_argument("--name", metavar="SLUG", help="by default, the name that it had")
        rebuild = action("rebuild", "Make every cache again from the journal.", slug=False)
        which = rebuild.add_mutually_exclusive_group(required=True)
        which.add_argument("slug", nargs="?", metavar="SLUG", help="the campaign's name")
        which.add_argument("--all", action="store_true", help="every campaign, one after another")
        actions.metavar = "|".join(actions.choices)

    def handle(self, *, action: str, **options: Any) -> None:
        if action == "new":
            self.status(new_campaign.create(options), **options)
            return
        prepare_database()
        if action == "list":
            self.list_all(**options)
        elif action == "import":
            archiving.take_in(self, **options)
        elif action == "rebuild":
            chosen = Campaign.objects.order_by("slug") if options["all"] else [find_campaign(options["slug"])]
            archiving.rebuild(self, list(chosen), **options)
        else:
            getattr(self, action)(find_campaign(options["slug"]), **options)

    def list_all(self, *, json: bool, **_: Any) -> None:
        facts, rows = [], []
        for campaign in Campaign.objects.select_related("referee").order_by("slug"):
            opening = selectors.current_opening(campaign)
            deadline = opening.deadline if opening.is_open else None
            row = {"name": campaign.slug, "ruleset": campaign.ruleset, "turn": opening.turn, "state": campaign.state}
            facts.append({**row, "deadline": deadline})
            rows.append([*map(str, row.values()), spell_time(deadline, campaign.referee.tzinfo) if deadline else "-"])
        if json:
            self.write_json(facts)
        elif rows:
            self.write_lines(table([("Name", "Ruleset", "Turn", "State", "Deadline"), *rows]))
        else:
            self.stdout.write("There is no campaign yet. Start one with `vedette campaign new`.")

    def status(self, campaign: Campaign, *, json: bool, **_: Any) -> None:
        if json:
            self.write_json(asdict(status_of(campaign)))
        else:
            self.write_lines(describe(status_of(campaign), campaign.referee.tzinfo))

    def orders(self, campaign: Campaign, *, seat: str, file: str | None, **_: Any) -> None:
        found = find_seat(campaign, seat)
        if file is None:
            self.write_lines(sheet_of(selectors.current_opening(campaign), found).lines)
            return
        opening, lines = selectors.current_opening(campaign), read_lines(file)
        try:
            receipt = submit(seat=found, opening=opening, lines=lines, received_at=timezone.now(), via="cli")
        except Refused as refusal:
            raise CommandError(refusal) from None
        with speaking(receipt.language):
            self.stdout.write(as_text(receipt_report(receipt)))
        if receipt.waiting or receipt.confirms or receipt.reports:
            self.stderr.write("CONFIRM and REPORT work only by mail. Here, close a long SAY with END and submit again.")
        if receipt.resigns:
            self.stderr.write("RESIGN works only by mail, where the player confirms it. The seat has not changed.")

    def resolve(self, campaign: Campaign, *, json: bool, **_: Any) -> None:
        opening = selectors.current_opening(campaign)
        if not opening.is_open:
            raise CommandError(f"{campaign} is finished: there is no turn to resolve.")
        try:
            with common.progress(f"Resolving turn {opening.turn}"):
                timing.resolve(Warrant(campaign.referee, campaign, opening.id), past_hold=True, even_if_annulled=True)
        except timing.NowHeld as held:
            can_go_on = held.hold in (Campaign.Hold.MAIL, Campaign.Hold.MAILBOX)
            again = " Run this again to go on without it." if can_go_on else ""
            raise CommandError(f"Turn {opening.turn} is held because {HOLDS[held.hold]}.{again}") from None
        except TurnClosed:
            pass  # it fell due meanwhile
        except Refused as refusal:
            raise CommandError(refusal) from None
        campaign.refresh_from_db()
        if not json:
            self.stdout.write(f"Turn {opening.turn} is resolved.")
        self.status(campaign, json=json)

    def pause(self, campaign: Campaign, *, json: bool, **_: Any) -> None:
        self.set_clock(timing.pause, campaign, json)

    def resume(self, campaign: Campaign, *, json: bool, **_: Any) -> None:
        self.set_clock(timing.resume, campaign, json)

    def set_clock(self, act: Callable[[Warrant], None], campaign: Campaign, json: bool) -> None:
        try:
            act(Warrant(campaign.referee, campaign, selectors.current_opening(campaign).id))
        except Refused as refusal:
            raise CommandError(refusal) from None
        campaign.refresh_from_db()
        self.status(campaign, json=json)

    def export(self, campaign: Campaign, **options: Any) -> None:
        archiving.export(self, campaign, **options)

    def override(self, campaign: Campaign, *, reason: str, line: list[str], **_: Any) -> None:
        warrant = warrant_of(campaign, reason)
        if campaign.state == Campaign.State.FINISHED:
            raise CommandError(f"{campaign} is finished: there is nothing to override.")
        try:
            with speaking(campaign.referee.language):
                ruling = override(warrant, lines=[" ".join(line)])
        except LinesRefused as refusal:
            game = selectors.game_now(campaign)
            forms = [form for verb in game.ruleset.overrides if verb.is_open(game.step.kind) for form in usage(verb)]
            raise CommandError("\n  ".join([f"{refusal}\nThis turn takes:", *(forms or ["no override"])])) from None
        except Refused as refusal:
            raise CommandError(refusal) from None
        with speaking(campaign.referee.language):
            self.stdout.write(as_text(ruling_receipt(ruling)))

    def annul(self, campaign: Campaign, *, reason: str, turn: int | None, json: bool, **_: Any) -> None:
        try:
            reopened = annul(warrant_of(campaign, reason), turn=turn)
        except Refused as refusal:
            raise CommandError(refusal) from None
        if not json:
            self.stdout.write(
                f"Turn {reopened.turn} is open again, with its sheets locked. The players are being told.\n"
                f"Put it right with `vedette campaign override`, then run `vedette campaign resolve {campaign}`."
            )
        self.status(reopened.campaign, json=json)

    def view(self, campaign: Campaign, *, seat: str, turn: int | None, **_: Any) -> None:
        viewer = seat.lower() if seat.lower() in (PUBLIC, REFEREE) else find_seat(campaign, seat).code
        if turn and campaign.seats.filter(code=viewer, first_turn__gt=turn).exists():
            raise CommandError(f"{seat} had not yet joined {campaign} at turn {turn}.")
        if turn is None:
            game = selectors.game_now(campaign)
        elif opening := selectors.opening_of_turn(campaign, turn):
            game = selectors.game_at(opening)
        else:
            raise CommandError(f"{campaign} has turns 1 to {selectors.current_opening(campaign).turn}, not {turn}.")
        self.write_json(game.view(viewer))

    def verify(self, campaign: Campaign, *, json: bool, **_: Any) -> None:
        with common.progress("Replaying events") as show:
            found = verify_campaign(campaign.id, show)
        if json:
            self.write_json({"ok": not found.faults, **asdict(found)})
        elif found.faults:
            self.write_lines(found.faults[:FAULTS_SHOWN])
        else:
            self.stdout.write(
                f"{campaign} is sound up to turn {found.turns}. "
                f"Events: {found.events:,}. Rolls: {found.rolls:,}. Snapshots: {found.snapshots:,}."
                + (f" Annulments: {found.annulments:,}." if found.annulments else "")
            )
        if not json:
            self.write_lines(f"Fixed by the referee: {roll}" for roll in found.fixed)
        if found.faults:
            raise CommandError(f"{campaign} does not verify. Faults: {len(found.faults)}. The first: {found.faults[0]}")

    def rolls(self, campaign: Campaign, **_: Any) -> None:
        for roll in checked_rolls(campaign):
            self.write_json(roll.published)

    def write_lines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.stdout.write(line)


def warrant_of(campaign: Campaign, reason: str) -> Warrant:
    if not reason.strip():
        raise CommandError("--reason: Say why, for the players and the record.")
    return Warrant(campaign.referee, campaign, selectors.current_opening(campaign).id, reason)
