from datetime import datetime

from msgspec import Struct

from campaign.turns.threads import Posted


class Message(Struct):
    """`sender` is a code or referee. `to` holds codes, all or referee; or anonymously, for a letter to the gazette."""

    id: str
    at: datetime
    turn: int
    sender: str
    to: tuple[str, ...]
    text: str


class MessagePage(Struct):
    results: list[Message]
    next: str | None


class SentMessage(Struct):
    """A note says, for instance, that a recipient is a bot, which reads nothing."""

    message: Message
    notes: tuple[str, ...]


def message_of(posted: Posted) -> Message:
    return Message(posted.id, posted.at, posted.turn, posted.sender, posted.to, posted.text)
