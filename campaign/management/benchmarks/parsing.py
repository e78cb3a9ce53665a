"""How reading a reply, and parsing its orders, grow with its length."""

from collections.abc import Callable
from functools import partial

from campaign.mail.inbound.reading import read
from campaign.management.benchmarks import Figures, Show, Target
from campaign.management.benchmarks.replies import Exchange, first_turn, terminal
from campaign.management.benchmarks.timing import milliseconds
from campaign.management.common import load_scenario
from rules.kernel.dice import secret_from_seed
from rules.kernel.game import Game
from rules.kernel.scenarios import ruleset_names
from rules.kernel.simulation import bot_seats

TARGETS: tuple[Target, ...] = ()
_SIZES = 500, 4_000  # lines


def run(show: Show, scale: float = 1.0) -> Figures:
    sizes = [max(2, round(size * scale)) for size in _SIZES]
    exchange, loaded = first_turn("en"), load_scenario(ruleset_names()[0])
    game, seats = Game(loaded.ruleset, secret_from_seed(1)), bot_seats(loaded)
    game.start(loaded.scenario, seats)
    desk = game.desk(seats[0].id)

    def lines(text: str, count: int) -> list[str]:
        return (text.splitlines() * count)[:count]

    def reply(count: int) -> Callable[[], object]:
        quote, typed = ("\n".join(lines(text, count // 2)) for text in (exchange.text, exchange.typed))
        return partial(read, terminal(Exchange(quote, "", typed)).as_bytes(), [exchange.text, exchange.html])

    jobs = {f"reply_of_{count}_lines_ms": reply(count) for count in sizes}
    jobs |= {f"orders_of_{count}_lines_ms": partial(desk.amend, [], lines(exchange.typed, count)) for count in sizes}
    return dict(zip(jobs, milliseconds(*jobs.values()), strict=True))
