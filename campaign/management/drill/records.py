"""What the audit compares: what the players were told, what reached the sink, and what the database holds."""

from typing import Literal

from msgspec import Struct

Door = Literal["smtp", "http"]
Outcome = Literal["acknowledged", "late", "refused"]
SMTP_STORED, HTTP_STORED = 250, 200
TRY_AGAIN = {"smtp": range(400, 500), "http": (429, *range(500, 600))}


class Player(Struct, frozen=True):
    campaign: str
    seat: str
    address: str
    token: str


class Cast(Struct, frozen=True):
    players: list[Player]
    referee_token: str
    queues: list[str]

    @property
    def campaigns(self) -> list[str]:
        return sorted({player.campaign for player in self.players})


class Order(Struct, frozen=True):
    """One that got a final answer. A player sends the next only then, so `number` is their order of arrival."""

    number: int
    player: Player
    turn: int
    slot: str  # a later order in the same slot replaces it
    line: str
    door: Door
    message_id: str  # if it went by mail
    answered_at: float
    outcome: Outcome
    answer: str

    def __str__(self) -> str:
        return f"Order {self.number} ({self.player.campaign} {self.player.seat}, turn {self.turn}, by {self.door})"


class Attempt(Struct, frozen=True):
    door: Door
    began: float
    ended: float
    code: int  # 0 if the connection failed
    is_first: bool  # of an order, so no earlier attempt can have stored it


class Mail(Struct, frozen=True):
    to: str
    message_id: str
    kind: str
    turn: int
    reply_to: str
    in_reply_to: str
    text: str


class Turn(Struct):
    """As the journal tells it."""

    number: int
    deadlines: list[tuple[float, float]] = []  # when each was set, and for when
    resolutions: list[float] = []
    is_forced: bool = False  # the referee resolved it
    holds: list[str] = []
    sheets: dict[str, list[list[str]]] = {}  # each seat's, as it stood after each submission before the resolution
    judged: list[str] = []  # the orders on which the rules gave a verdict


class Journal(Struct):
    campaign: str
    turns: list[Turn]
    faults: list[str]  # that `campaign verify` finds


class Evidence(Struct):
    players: list[Player]
    orders: list[Order]
    attempts: list[Attempt]
    mails: list[Mail]
    journals: list[Journal]
    full_disk: list[tuple[float, float]]  # from when, until when
