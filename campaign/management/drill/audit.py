"""Each check yields the breaches that it finds, as sentences."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

from campaign.management.drill.records import HTTP_STORED, SMTP_STORED, TRY_AGAIN, Attempt, Evidence, Mail, Order, Turn

# After these, the referee has something to mend. A crash is no excuse for either.
BAD_HOLDS = {"mail": "reading a mail raised", "rules": "the rules raised"}
FULL_DISK_ANSWERS = {"smtp": range(400, 500), "http": (503,)}


class Books:
    """The evidence, indexed."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self.turns = {(each.campaign, turn.number): turn for each in evidence.journals for turn in each.turns}
        self.answers: defaultdict[tuple[str, str], list[Mail]] = defaultdict(list)
        self.reports: defaultdict[tuple[str, int], set[str]] = defaultdict(set)
        for mail in evidence.mails:
            self.answers[mail.to, mail.in_reply_to].append(mail)
            if mail.kind == "report":
                self.reports[mail.to, mail.turn].add(mail.message_id)
        self.journalled: defaultdict[str, set[tuple[str, int, str]]] = defaultdict(set)  # where each line is
        for (campaign, number), turn in self.turns.items():
            for seat, sheets in turn.sheets.items():
                for line in {line for sheet in sheets for line in sheet}:
                    self.journalled[line].add((campaign, number, seat))
        self.acknowledged = [order for order in evidence.orders if order.outcome == "acknowledged"]

    def turn_of(self, order: Order) -> Turn:
        return self.turns.get((order.player.campaign, order.turn)) or Turn(order.turn)

    def is_counted(self, order: Order) -> bool:
        return (order.player.campaign, order.turn, order.player.seat) in self.journalled[order.line]

    def answers_to(self, order: Order) -> list[Mail]:
        return self.answers[order.player.address, order.message_id]

    def is_called_late(self, order: Order) -> bool:
        closed = f"turn {order.turn}, which has closed"
        texts = (" ".join(mail.text.split()) for mail in self.answers_to(order))
        return order.outcome == "late" or any(closed in text and order.line in text for text in texts)


def orders_are_kept(books: Books) -> Iterator[str]:
    for order in books.evidence.orders:
        is_counted, is_late = books.is_counted(order), books.is_called_late(order)
        if order.outcome == "refused":
            yield f"{order} was refused for good: {order.answer}"
        elif len(books.journalled[order.line]) > is_counted:
            yield f"{order} is on a sheet that it was not meant for."
        elif is_counted and is_late:
            yield f"{order} was answered as late, and counted all the same."
        elif not (is_counted or is_late):
            yield f"{order} was acknowledged and lost."
        elif is_late and _was_open(books.turn_of(order), order.answered_at):
            yield f"{order} came before the deadline, and was answered as late."


def _was_open(turn: Turn, moment: float) -> bool:
    in_force = [deadline for since, deadline in turn.deadlines if since <= moment]
    was_forced = turn.is_forced and turn.resolutions[0] <= moment
    return bool(in_force) and moment <= in_force[-1] and not was_forced


def orders_are_played(books: Books) -> Iterator[str]:
    """The last order in each slot is the one that the rules must have been given."""
    counted = sorted(filter(books.is_counted, books.acknowledged), key=lambda order: order.number)
    for order in {(order.player, order.turn, order.slot): order for order in counted}.values():
        turn = books.turn_of(order)
        if turn.resolutions and not (order.line in turn.sheets[order.player.seat][-1] and order.line in turn.judged):
            yield f"{order} was not on the sheet that resolved."


def mails_are_answered(books: Books) -> Iterator[str]:
    for order in books.acknowledged:
        ids = {mail.message_id for mail in books.answers_to(order)}
        if order.door == "smtp" and len(ids) != 1:
            yield f"{order} was answered under {len(ids)} ids." if ids else f"{order} was never answered."


def turns_resolve_once(books: Books) -> Iterator[str]:
    """The last turn of each campaign opened after the players had left, so it alone stays open."""
    ordered = {(order.player.campaign, order.turn) for order in books.evidence.orders}
    for journal in books.evidence.journals:
        numbers = [turn.number for turn in journal.turns]
        if numbers != list(range(1, len(numbers) + 1)):
            yield f"The turns of {journal.campaign} opened in the order {numbers}."
        for turn in journal.turns:
            name = f"Turn {turn.number} of {journal.campaign}"
            if len(turn.resolutions) > 1:
                yield f"{name} resolved {len(turn.resolutions)} times."
            if not turn.resolutions and (turn is not journal.turns[-1] or (journal.campaign, turn.number) in ordered):
                yield f"{name} never resolved."
            yield from (f"{name} was held because {BAD_HOLDS[cause]}." for cause in turn.holds if cause in BAD_HOLDS)


def reports_arrive(books: Books) -> Iterator[str]:
    for player in books.evidence.players:
        opened = {number for campaign, number in books.turns if campaign == player.campaign}
        sent = {number for (address, number), ids in books.reports.items() if address == player.address and ids}
        for number in sorted(opened | sent):
            name = f"Report {number} for {player.campaign} {player.seat}"
            if number not in sent:
                yield f"{name} never came."
            elif number not in opened:
                yield f"{name} came, but the journal has no such turn."
            elif (ids := len(books.reports[player.address, number])) > 1:
                yield f"{name} came under {ids} ids."


def journals_verify(books: Books) -> Iterator[str]:
    for journal in books.evidence.journals:
        yield from (f"The journal of {journal.campaign} does not verify: {fault}" for fault in journal.faults)


def full_disk_is_owned_up_to(books: Books) -> Iterator[str]:
    """A repeat may be acknowledged, since it was stored before the disk filled. So may a request that only reads."""
    for attempt in attempts_on_a_full_disk(books.evidence):
        is_excused = attempt.code in (SMTP_STORED, HTTP_STORED, 409) and not attempt.is_first
        if attempt.code not in FULL_DISK_ANSWERS[attempt.door] and not is_excused:
            yield f"On a full disk, {attempt.door.upper()} answered {attempt.code or 'nothing'}."


def drill_was_real(books: Books) -> Iterator[str]:
    """Without this, an installation that did nothing at all would pass."""
    for door in "smtp", "http":
        if not any(order.door == door and order.line in books.turn_of(order).judged for order in books.acknowledged):
            yield f"No order sent by {door.upper()} was played, so the drill shows nothing."
    for campaign in sorted({player.campaign for player in books.evidence.players}):
        if (campaign, 2) not in books.turns:
            yield f"No turn of {campaign} resolved, so the drill shows nothing."


CHECKS: tuple[Callable[[Books], Iterator[str]], ...] = (
    orders_are_kept,
    orders_are_played,
    mails_are_answered,
    turns_resolve_once,
    reports_arrive,
    journals_verify,
    full_disk_is_owned_up_to,
    drill_was_real,
)


def breaches(evidence: Evidence) -> list[str]:
    books = Books(evidence)
    return [breach for check in CHECKS for breach in check(books)]


def attempts_on_a_full_disk(evidence: Evidence) -> list[Attempt]:
    spells = evidence.full_disk
    return [each for each in evidence.attempts if any(since < each.began and each.ended < to for since, to in spells)]


def figures(evidence: Evidence) -> dict[str, int]:
    books = Books(evidence)
    turns, copies = books.turns.values(), Counter(mail.message_id for mail in evidence.mails)
    refused = [each for each in evidence.attempts if not each.code or each.code in TRY_AGAIN[each.door]]
    on_full_disk = [each for each in attempts_on_a_full_disk(evidence) if each.code in FULL_DISK_ANSWERS[each.door]]
    lags = [turn.resolutions[0] - turn.deadlines[-1][1] for turn in turns if turn.resolutions and turn.deadlines]
    return {
        "orders_acknowledged_by_smtp": sum(order.door == "smtp" for order in books.acknowledged),
        "orders_acknowledged_by_http": sum(order.door == "http" for order in books.acknowledged),
        "orders_in_the_journal": sum(map(books.is_counted, evidence.orders)),
        "mails_answered_as_late": sum(map(books.is_called_late, books.acknowledged)),
        "requests_refused_as_late": sum(order.outcome == "late" for order in evidence.orders),
        "attempts_to_repeat": len(refused),
        **({"of_which_on_a_full_disk": len(on_full_disk)} if evidence.full_disk else {}),
        "turns_resolved": sum(bool(turn.resolutions) for turn in turns),
        "turns_extended": sum(len({deadline for _since, deadline in turn.deadlines}) > 1 for turn in turns),
        "held_turns_resolved_by_the_drill": sum(turn.is_forced for turn in turns),
        "longest_seconds_past_a_deadline": round(max(lags, default=0)),
        "journals_verified": sum(not journal.faults for journal in evidence.journals),
        "reports_delivered": len(books.reports),
        "mails_delivered": len(copies),
        "duplicate_mails": copies.total() - len(copies),
    }
