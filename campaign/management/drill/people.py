"""The players, who answer their reports, and the referee, who sees to held turns."""

import itertools
import random
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from email.message import EmailMessage
from email.utils import formatdate
from functools import partial

from campaign.management.drill.doors import Answer, Mailboxes, call_api, send_mail
from campaign.management.drill.records import (
    HTTP_STORED,
    SMTP_STORED,
    TRY_AGAIN,
    Attempt,
    Cast,
    Door,
    Mail,
    Order,
    Outcome,
    Player,
)
from campaign.management.rig import RigError

# Each campaign has a player of each habit.
HABITS: tuple[tuple[Door, ...], ...] = (("smtp",), ("http",), ("smtp", "http"))
SLOTS = ("REALM", "FACTION")
LONGEST_THOUGHT, RETRY_SECONDS = 4.0, 0.5
MOST_MAILS = 8  # in answer to one report: past 20, Vedette takes the writer for a robot and slows its answers


class _Dismissed(Exception):
    pass


class Players:
    """Each sends an order again, unchanged, until it gets a final answer, as a mail server or a careful bot does."""

    def __init__(self, cast: Cast, mailboxes: Mailboxes, web_port: int, smtp_port: int, ending: threading.Event):
        self._cast, self._mailboxes, self._web_port, self._smtp_port = cast, mailboxes, web_port, smtp_port
        self._ending, self._numbers = ending, itertools.count(1)
        self.orders: list[Order] = []
        self.attempts: list[Attempt] = []
        self.hurrying = threading.Event()  # nobody waits to think
        self.leaving = threading.Event()  # nobody begins another order

    def parts(self, seed: int) -> list[Callable[[], None]]:
        """One to a thread."""
        return [
            partial(self._play, player, doors, random.Random(f"{seed} {player.address}"))
            for player, doors in zip(self._cast.players, itertools.cycle(HABITS))
        ]

    def _play(self, player: Player, doors: Sequence[Door], chance: random.Random) -> None:
        replies: Counter[int] = Counter()
        turn, opening = 0, ""
        with suppress(_Dismissed):
            while self._think(chance.uniform(0, LONGEST_THOUGHT)):
                if not (report := self._mailboxes.latest_report(player.address)):
                    continue
                slot = chance.choice(SLOTS)
                if chance.choice(doors) == "http":
                    if turn < report.turn:
                        turn, opening = self._look(player)
                    if self._call(player, slot, turn, opening) == "late":
                        turn = 0
                elif replies[report.turn] < MOST_MAILS or self.hurrying.is_set():
                    replies[report.turn] += 1
                    self._reply(player, slot, report)

    def _think(self, seconds: float) -> bool:
        self.hurrying.wait(seconds)
        return not (self._ending.wait(0.1) or self.leaving.is_set())

    def _reply(self, player: Player, slot: str, report: Mail) -> None:
        number, line, id = self._write(slot)
        reply = EmailMessage()
        reply["From"], reply["To"], reply["Subject"] = player.address, report.reply_to, "Re: my report"
        reply["Message-ID"], reply["In-Reply-To"], reply["Date"] = id, report.message_id, formatdate()
        reply.set_content("\n".join([line, "", *(f"> {quoted}" for quoted in report.text.splitlines())]))
        answer = self._insist("smtp", lambda: send_mail(self._smtp_port, reply))
        outcome: Outcome = "acknowledged" if answer.code == SMTP_STORED else "refused"
        self.orders.append(
            Order(number, player, report.turn, slot, line, "smtp", id, time.time(), outcome, str(answer))
        )

    def _call(self, player: Player, slot: str, turn: int, opening: str) -> Outcome:
        number, line, id = self._write(slot)
        path, body = f"{player.campaign}/seats/{player.seat}/sheet/amend/", {"opening": opening, "lines": [line]}
        answer = self._insist("http", lambda: call_api(self._web_port, player.token, path, body, f"order-{number}"))
        outcome: Outcome = "acknowledged" if answer.code == HTTP_STORED else "refused"
        if answer.code == 409 and answer.json["error"]["code"] == "turn_closed":
            outcome = "late"
        self.orders.append(Order(number, player, turn, slot, line, "http", id, time.time(), outcome, str(answer)[:200]))
        return outcome

    def _look(self, player: Player) -> tuple[int, str]:
        look = partial(call_api, self._web_port, player.token, f"{player.campaign}/")
        answer = self._insist("http", look, is_order=False)
        if answer.code != HTTP_STORED:
            raise RigError(f"The API would not show {player.campaign}: {answer}")
        return answer.json["turn"], answer.json["opening"]

    def _write(self, slot: str) -> tuple[int, str, str]:
        number = next(self._numbers)
        return number, f'NAME {slot} "Order {number}"', f"<order-{number}@drill.example>"

    def _insist(self, door: Door, send: Callable[[], Answer], *, is_order: bool = True) -> Answer:
        is_first = is_order
        while True:
            began, answer = time.time(), send()
            self.attempts.append(Attempt(door, began, time.time(), answer.code, is_first))
            if answer.code and answer.code not in TRY_AGAIN[door]:
                return answer
            if self._ending.wait(RETRY_SECONDS):
                raise _Dismissed
            is_first = False


class Referee:
    """Resolves a held turn, as a referee who reads the notice at once would."""

    def __init__(self, cast: Cast, web_port: int, ending: threading.Event) -> None:
        self._cast, self._ending = cast, ending
        self._call = partial(call_api, web_port, cast.referee_token)
        self.last_turns: dict[str, int] = {}  # later ones are left alone

    def turn_of(self, campaign: str) -> int | None:
        answer = self._call(f"{campaign}/")
        return answer.json["turn"] if answer.code == HTTP_STORED else None

    def watch(self) -> None:
        while not self._ending.wait(2):
            listed = self._call("")
            for each in listed.json["results"] if listed.code == HTTP_STORED else ():
                if each["state"] == "held":
                    self._see_to(each["slug"])

    def _see_to(self, campaign: str) -> None:
        if (answer := self._call(f"{campaign}/")).code != HTTP_STORED:
            return
        status = answer.json
        if status["state"] == "held" and status["turn"] <= self.last_turns.get(campaign, status["turn"]):
            body = {"opening": status["opening"], "past_hold": True}
            self._call(f"{campaign}/referee/resolve/", body, f"resolve-{status['opening']}")
