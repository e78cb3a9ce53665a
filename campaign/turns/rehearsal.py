"""The referee's lines, tried on a game in memory. Nothing here writes."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import msgspec
from django.utils.translation import gettext as _

from campaign.turns.acts import MAX_ACTS
from campaign.turns.standing import Standing, battles_to_rule
from rules.kernel.events import Event
from rules.kernel.game import Game
from rules.kernel.help import usage
from rules.kernel.languages import one_of, spoken
from rules.kernel.parser import Misread, Parser
from rules.kernel.seats import REFEREE, SeatId
from rules.kernel.sheets import Problem
from rules.kernel.verbs import Order, Verb
from rules.kernel.words import FILLERS, clean, tokens

log = logging.getLogger(__name__)


class Tried(NamedTuple):
    line: str  # as it was typed
    order: Order
    spelt: str


@dataclass
class Rehearsal:
    """Each line is read and checked against the game as those before left it. A refused line leaves no mark on it."""

    game: Game
    standing: Standing
    done: list[Tried] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    prose: list[str] = field(default_factory=list)
    fought: set[SeatId] = field(default_factory=set)  # the author's seats whose battles were ruled on
    needs_look: bool = False

    def __post_init__(self) -> None:
        self._step, self._tried = self.game.step.name, 0
        self._parser: Parser | None = None

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.severity == "error"]

    @property
    def verbs(self) -> list[Verb]:
        """Those that the author may use now."""
        step = self.game.step
        return [verb for verb in self._allowed if verb.is_open(step.kind) and not step.is_over]

    @property
    def _allowed(self) -> list[Verb]:
        return [verb for verb in self.game.ruleset.overrides if self.standing.sees or not verb.needs_look]

    def take(self, lines: Sequence[str], *, allows_prose: bool = False) -> "Rehearsal":
        for line in filter(None, map(clean, lines)):
            read = self._read(line)
            if isinstance(read, list):
                for order in read:
                    self._try(line, order)
            elif isinstance(read, Misread) and not (read.is_prose and allows_prose):
                # A suggestion is drawn from all that there is in the game.
                self._note(Problem(line, "error", read.cause, read.fix if self.standing.sees else ""))
            elif self._wants_a_look(line):
                self.needs_look = True
                cause = _("You referee blind, so without a look you can only enter results.")
                self._note(Problem(line, "error", cause, _("Take a look on the site: every player will be told.")))
            elif garbled := self._garbled(line, allows_prose):
                self._note(garbled)
            elif allows_prose:
                self.prose.append(line)
            else:
                self._note(Problem(line, "error", _("This is not one of the referee's orders.")))
        return self

    def _read(self, line: str) -> list[Order] | Misread | None:
        self._parser = self._parser or Parser(self._allowed, self.game.ruleset.things(self.game.view(REFEREE)))
        return self._parser.read(line)

    def _garbled(self, line: str, allows_prose: bool) -> Problem | None:
        """The parser takes it for prose when the first argument does not fit. In a mail, it may well be."""
        first, *rest = tokens(line)
        verb = next((verb for verb in self.game.ruleset.overrides if first.key in verb.word.keys), None)
        misfit = next((word for word in rest if word.key not in FILLERS), None)
        if not (verb and misfit) or (allows_prose and not first.text.isupper()):
            return None
        cause = _("“%(word)s” does not fit after %(verb)s.") % {"word": misfit.text[:60], "verb": verb.word}
        return Problem(line, "error", cause, _("Write %(usage)s") % {"usage": one_of(usage(verb))})

    def _wants_a_look(self, line: str) -> bool:
        """Judged without the game's things, so that the answer is the same whatever the line names."""
        read = None if self.standing.sees else Parser(self.game.ruleset.overrides).read(line)
        return isinstance(read, list) or (isinstance(read, Misread) and not read.is_prose)

    def _try(self, line: str, order: Order) -> None:
        self._tried += 1
        if cause := self._out_of_turn(order):
            self._note(Problem(line, "error", cause))
            return
        saved, spelt = self.game.snapshot(), ""
        try:
            spelt = order.written(spoken(), self.game.ruleset.things(self.game.view(REFEREE)))
            problems = self._play(line, order)
        except Exception:
            log.exception("The rules failed on an override.")
            problems = [Problem(line, "error", _("The rules failed on this line. The server's log has the details."))]
        if any(problem.severity == "error" for problem in problems):
            self.game.state = msgspec.json.decode(saved, type=self.game.ruleset.state_type)
        else:
            self.done.append(Tried(line, order, spelt))
        self._parser = None
        for problem in problems:
            self._note(problem)

    def _out_of_turn(self, order: Order) -> str:
        step = self.game.step
        if self._tried > MAX_ACTS:
            return _("At most %(most)s overrides are carried out at once.") % {"most": MAX_ACTS}
        if step.is_over or step.name != self._step:
            return _("An earlier line ends the turn.")
        if not order.declaration.is_open(step.kind):
            return _("%(verb)s cannot be ordered this turn.") % {"verb": order.declaration.word}
        return ""

    def _play(self, line: str, order: Order) -> list[Problem]:
        game, ruleset = self.game, self.game.ruleset
        remarks = [
            each for each in ruleset.check(game.view(REFEREE), [order]) if each.order or each.severity == "error"
        ]
        problems = [Problem(line, remark.severity, remark.cause, remark.fix) for remark in remarks]
        if any(remark.severity == "error" for remark in remarks):
            return problems
        known = set(ruleset.faults(game.state))
        events = game.react(REFEREE, order)
        if faults := [fault for fault in ruleset.faults(game.state) if fault not in known]:
            cause = _("This would leave the game in an impossible state.")
            return [Problem(line, "error", " ".join([cause, *(faults[:3] if self.standing.sees else ())]))]
        return problems if order.declaration.needs_look else [*problems, *self._recusal(line, events)]

    def _recusal(self, line: str, events: Sequence[Event]) -> list[Problem]:
        parties = {seat for event in events for seat in event.audience}
        if not (own := parties & self.standing.holds):
            return []
        if self.standing.must_stand_aside(parties):
            return [Problem(line, "error", _("You fought this battle, so a referee who did not must rule on it."))]
        self.fought |= own
        return [Problem(line, "note", _("You fought this battle. Every player is told that you ruled on it."))]

    def _note(self, problem: Problem) -> None:
        if not self.standing.sees:
            problem = replace(
                problem, cause=self._veiled(problem.cause, problem), fix=self._veiled(problem.fix, problem)
            )
        self.problems.append(problem)

    @cached_property
    def _shown_blind(self) -> str:
        return " ".join(f"{each.title} {each.text}" for each in battles_to_rule(self.game))

    def _veiled(self, text: str, problem: Problem) -> str:
        """The rules explain a refusal by strengths and places, which a blind referee has not been shown."""
        known = set(re.findall(r"\d+", f"{problem.line} {MAX_ACTS} {self._shown_blind}"))
        return re.sub(r"\d+", lambda figure: figure[0] if figure[0] in known else "…", text)
