"""The order language, and what can be said of a sheet from a view alone."""

import random
from collections.abc import Iterator, Sequence

from passes.game import PASSES, View
from passes.texts import _, lazy
from rules.kernel.ruleset import Remark
from rules.kernel.verbs import SEAT, Choice, Named, Number, Order, Param, Things, Verb, Word

WORDS = {word.en: word for word in map(Word, PASSES, ("NORD", "CENTRE", "SUD"))}
SEND = Verb(
    Word("SEND", "ENVOYER"),
    forms=((Param("companies", Number(1, 100)), Param("pass", Choice(*WORDS.values()))),),
    help=lazy("Sends companies to a pass. They do not come back."),
    examples=("SEND 3 NORTH",),
    slot=("garrison", "pass"),  # a second line for the same pass replaces the first
)


def things(view: View) -> Things:
    return {SEAT.kind: {seat: Named(name) for seat, name in view.names.items()}}


def check(view: View, sheet: Sequence[Order]) -> Iterator[Remark]:
    left = view.reserves.get(view.viewer, 0)
    for order in sheet:
        if (companies := order.number("companies") or 0) > left:
            yield Remark(order, "error", _("Companies left to send: {left}.", left=left), _("Send fewer."))
        else:
            left -= companies


def bot(view: View, rng: random.Random) -> str:
    spent = view.reserves[view.viewer] // max(1, view.weeks - view.week + 1)
    posts = rng.choices(PASSES, k=spent)
    return "\n".join(f"SEND {posts.count(place)} {place}" for place in PASSES if place in posts)
