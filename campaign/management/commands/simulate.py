from dataclasses import asdict
from typing import Any

from django.core.management.base import CommandError, CommandParser

from campaign.management import common
from rules.kernel.languages import all_of
from rules.kernel.scenarios import ScenarioError
from rules.kernel.seats import SeatError
from rules.kernel.simulation import simulate


class Command(common.Command):
    help = "Let bots play a scenario, with no database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("scenario", metavar="SCENARIO", help="a file, or a shipped name such as empires")
        parser.add_argument("--seed", type=int, required=True, metavar="N", help="the same seed plays the same game")
        parser.add_argument("--turns", type=common.whole_number, metavar="N", help="stop after this many")
        parser.add_argument("--bots", type=common.whole_number, metavar="N", help="how many seats (usually 4)")
        parser.add_argument("--json", action="store_true", help="print only JSON")

    def handle(self, *, scenario: str, seed: int, turns: int | None, bots: int | None, json: bool, **_: Any) -> None:
        loaded = common.load_scenario(scenario)
        try:
            with common.progress("Playing turns") as show:
                played = simulate(loaded, seed=seed, turns=turns, bots=bots, on_turn=lambda turn: show(turn, turns))
        except (SeatError, ScenarioError) as error:
            raise CommandError(f"{scenario}: {error}") from None
        if json:
            self.write_json(asdict(played))
            return
        result = f"won by {all_of(played.winners)}" if played.winners else "nobody won"
        facts = {
            "Seats": ", ".join(played.seats),
            "Turns": played.turns,
            "Result": result if played.finished else "not finished",
            "Events": played.events,
            "Digest": played.digest,
            "Rolls": sum(played.rolls.values()),
        }
        for name, fact in facts.items():
            self.stdout.write(f"{name:8}{fact}")
        for rule, count in played.rolls.items():
            self.stdout.write(f"{count:>12}  {rule}")
