"""What each button of the war room does. Each posts the whole page, unsaved text included."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial
from hashlib import sha256

from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.mail.inbound.inbox import read_mail
from campaign.reports.receipts import receipt_report
from campaign.turns import verbs
from campaign.turns.editing import SheetChanged, amend_sheet, save_sheet
from campaign.turns.extensions import in_words
from campaign.turns.receipts import Receipt
from campaign.turns.refusals import Refused, TooLong, check_length
from campaign.turns.resignation import resign, surrender_of
from campaign.web.orders.forms import OrderForm
from campaign.web.room.editor import Editor
from campaign.web.room.state import Outcome, Question, Room, checked
from rules.kernel.parser import Parser
from rules.kernel.words import clean

BUTTONS = (
    *("add", "fill", "remove", "save", "mine", "both", "theirs", "mend", "template", "offered"),
    *("ready", "extend", "resign", "pick", "refresh"),
)


class Press:
    def __init__(self, room: Room, data: QueryDict, proof: str) -> None:
        self.room, self.data, self.proof = room, data, proof
        self.name = next((name for name in BUTTONS if name in data), "refresh")
        self.value = data.get(self.name, "")
        self.editor = Editor.posted(room.desk, data.get("editor", ""), data.get("text", ""))
        self.is_late = self.editor.opening != str(room.opening.id) or not room.opening.is_open
        self.has_resigned = False
        room.pick(self.value if self.name == "pick" else data.get("picked", ""))

    def act(self) -> Outcome:
        try:
            check_length(self.editor.lines)
            outcome: Outcome = self._too_late() if self.is_late else getattr(self, f"_{self.name}")()
        except SheetChanged as refusal:
            return Outcome(409, str(refusal), "warning")
        except TooLong as refusal:
            return Outcome(400, str(refusal), "bad", pane="text")
        except Refused as refusal:
            return Outcome(409, str(refusal), "bad")
        finally:
            if self.is_late:
                self._carry_over()
        return outcome

    def form_as_typed(self) -> OrderForm | None:
        form = self.room.form
        return form and OrderForm(form.verb, form.things, self.data, shape=form.shape)

    def _too_late(self) -> Outcome:
        form = self.form_as_typed() if self.name == "fill" else None
        if line := form.line if form and form.is_valid() else clean(self.value) if self.name == "add" else "":
            self.editor.lines.append(line)
        if self.editor.is_saved and self.name == "refresh":
            return Outcome()
        said = _("That turn has closed, so nothing was saved.")
        if self.room.opening.is_open and not self.editor.is_saved:
            hint = _("Your text is kept below. Save it only if you want these orders for turn %(turn)s.")
            return Outcome(409, f"{said} {hint % {'turn': self.room.opening.turn}}", "warning", pane="text")
        return Outcome(409, said, "warning")

    def _carry_over(self) -> None:
        typed, self.editor = self.editor, Editor.of(self.room.desk, self.room.sheet)
        if not typed.is_saved:
            # Orders already given for the new turn stay in the text, or saving it would take them off.
            self.editor.lines += [line for line in typed.lines if line not in self.editor.lines]

    def _add(self) -> Outcome:
        return self._order(clean(self.value))

    def _fill(self) -> Outcome:
        form = self.form_as_typed()
        if form is None or not form.is_valid():
            return Outcome(400 if form else 200, pane="form")
        outcome = self._order(form.line)
        outcome.pane = "list" if outcome.receipt and outcome.status == 200 else "form"
        return outcome

    def _order(self, line: str) -> Outcome:
        desk, before = self.room.desk, self.room.sheet.lines
        if question := self._about_acts([desk.spell(act) for act in desk.amend(before, [line]).acts]):
            return question
        if self._repeats(line):
            # By mail, it would replace the earlier lines of its slot. Here lines come one at a time, and add up.
            receipt = self._send(save_sheet, [*self._before, line], self._seen)
        else:
            receipt = self._send(amend_sheet, [line], self._seen)
        outcome = self._followed(receipt)
        own = {line, *receipt.accepted, *receipt.acts}
        outcome.problems = [each for each in receipt.problems if each.line in own or each.severity == "error"]
        return outcome

    def _repeats(self, line: str) -> bool:
        desk = self.room.desk
        orders = Parser(desk.open_verbs, desk.things).read(line)
        return isinstance(orders, list) and any(order.declaration.repeats for order in orders)

    def _remove(self) -> Outcome:
        lines = list(self.room.sheet.lines)
        # Lines that read the same may be played far apart, so the button says which: "FIRE U1 X2<tab>1".
        line, _tab, which = self.value.partition("\t")
        places = (place for place, each in enumerate(lines) if each == line)
        alike = {str(number): place for number, place in enumerate(places)}
        if (place := alike.get(which or "0")) is None:
            return Outcome(text=_("That order is no longer on your sheet."))
        del lines[place]
        return self._followed(self._send(save_sheet, lines, self._seen))

    def _followed(self, receipt: Receipt) -> Outcome:
        was_saved = self.editor.is_saved
        self.editor.follow(self._before, receipt.lines, receipt.revision)
        if was_saved:
            self.editor.lines = self.editor.saved_text.splitlines()
        return _told(receipt)

    def _save(self) -> Outcome:
        return self._write(self.editor.lines, self.editor.revision)

    def _mine(self) -> Outcome:
        return self._write(self.editor.lines, self._seen)

    def _both(self) -> Outcome:
        return self._write(self.editor.joined_with(self.room.sheet.lines), self._seen)

    def _theirs(self) -> Outcome:
        self.editor = Editor.of(self.room.desk, self.room.sheet)
        return Outcome(text=_("Your text is now the saved sheet."))

    def _write(self, lines: list[str], revision: int) -> Outcome:
        trial = checked(self.room.seat, self.room.opening, lines).receipt
        if question := self._about_acts(trial.acts if trial else ()):
            return question
        receipt = self._send(save_sheet, lines, revision)
        self.editor = Editor(self.room.desk, self.editor.opening, receipt.revision, [*receipt.lines], [*receipt.draft])
        outcome = _told(receipt)
        # The text's own check shows the rest, but knows nothing of what was refused only when its time came.
        shown = trial.problems if trial and not self.editor.is_saved else ()
        problems = (each for each in receipt.problems if each not in shown)
        outcome.problems = [each for each in problems if each.line not in receipt.sheet and each.line]
        outcome.pane = "text"
        return outcome

    def _mend(self) -> Outcome:
        wrong, _tab, meant = self.value.partition("\t")
        self.editor.mend(wrong, clean(meant))
        return Outcome(pane="text")

    def _template(self) -> Outcome:
        self.editor.add_template()
        return Outcome(pane="text")

    def _offered(self) -> Outcome:
        """As typed text: any that the turn no longer allows is shown with its fault, and can be put right."""
        self.editor.lines += [line for line in self.room.offered if line not in self.editor.lines]
        return self._save() if self.room.offered else Outcome()

    def _ready(self) -> Outcome:
        if self.value == "yes" and not self.editor.is_saved:
            return Outcome(400, _("Save your text first, or the turn could close without it."), "warning", pane="text")
        is_ready = self.value == "yes"
        receipt = self._send(amend_sheet, [f"{verbs.READY.name} {'YES' if is_ready else 'NO'}"], None)
        return Outcome(text=_("You are ready.") if is_ready else _("You are no longer ready."), receipt=receipt)

    def _extend(self) -> Outcome:
        lengths = {str(seconds): seconds for seconds, _words in self.room.extensions}
        if not (seconds := lengths.get(self.data.get("length", ""))):
            return Outcome(400, _("Choose a length of time."), "bad")
        text = _("Extend this turn by %(length)s in all? Extra time that is spent does not come back.")
        if question := self._ask(text % {"length": in_words(timedelta(seconds=seconds))}):
            return question
        receipt = self._send(amend_sheet, [f"{verbs.EXTEND.name} {seconds}s"], None)
        if refusals := [problem.cause for problem in receipt.problems if problem.severity == "error"]:
            return Outcome(400, refusals[0], "bad")
        if receipt.extension and not receipt.extension.added:
            return Outcome(text=_("You had already extended this turn by that much, so nothing more was spent."))
        return _told(receipt)

    def _resign(self) -> Outcome:
        text = _("Give up %(seat)s for good? Your orders for this turn are dropped, and you cannot come back.")
        text = " ".join([text % {"seat": self.room.seat.name}, surrender_of(self.room.seat)])
        if question := self._ask(text.strip()):
            return question
        self.has_resigned = resign(self.room.seat)
        return Outcome(text=_("You have resigned.") if self.has_resigned else "")

    def _pick(self) -> Outcome:
        return Outcome(pane="form")

    def _refresh(self) -> Outcome:
        return Outcome()

    @property
    def _before(self) -> list[str]:
        """The sheet as the page showed it: at the second click of a double one, it has changed already."""
        return self.editor.base if self.editor.revision == self._seen else self.room.sheet.lines

    @property
    def _seen(self) -> int:
        """The revision in the list of orders. Unsaved text may have started from an earlier one."""
        seen = self.data.get("revision", "")
        return int(seen) if seen.isdecimal() and len(seen) < 10 else -1

    def _about_acts(self, acts: Sequence[str]) -> Outcome | None:
        return self._ask(_("This is carried out at once, and cannot be taken back."), acts) if acts else None

    def _ask(self, text: str, lines: Sequence[str] = ()) -> Outcome | None:
        proof = sha256(ascii([text, *lines]).encode()).hexdigest()[:16]
        question = Question(text, tuple(lines), self.name, self.value, proof)
        return None if proof == self.proof else Outcome(question=question)

    def _send(self, service: Callable[..., Receipt], lines: list[str], revision: int | None) -> Receipt:
        room, nonce = self.room, self.data.get("nonce")
        read_mail(room.seat.campaign_id)  # a mail that came first must not be applied after this
        send = partial(service, seat=room.seat, opening=room.opening, lines=lines, received_at=timezone.now())

        def attempt(revision: int | None) -> Receipt:
            return send(revision=revision, key=ascii([nonce, self.name, lines, revision]) if nonce else "")

        try:
            return attempt(revision)
        except SheetChanged as changed:
            if changed.lines != self.editor.base:
                raise
            return attempt(changed.revision)  # READY moves the revision too, and there is nothing new to see


def _told(receipt: Receipt) -> Outcome:
    severities = {problem.severity for problem in receipt.problems}
    headline = receipt_report(receipt).headline
    if "error" in severities:
        return Outcome(400, headline, "bad", receipt)
    return Outcome(200, headline, "good", receipt)
