"""Overrides that are being gathered. The text travels with the page, and nothing of it is kept."""

from functools import cached_property, partial

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from campaign.reports.changes import changed_areas, marked
from campaign.roster.models import Person
from campaign.turns.models import Opening
from campaign.turns.overrides import rehearsal_for
from campaign.turns.rehearsal import Rehearsal
from campaign.web.board.pad import Pad
from campaign.web.orders.forms import OrderForm, order_forms
from rules.kernel.languages import spoken
from rules.kernel.parser import Parser
from rules.kernel.scene import Scene
from rules.kernel.seats import REFEREE
from rules.kernel.sheets import Problem
from rules.kernel.verbs import Things, Verb
from rules.kernel.words import clean

MOST_LINES = 200  # that are read; the text keeps the rest


class Draft:
    """Things, forms and the map are those of the game as the draft would leave it."""

    def __init__(self, person: Person, opening: Opening, text: str, reason: str = "") -> None:
        self.person, self.opening, self.reason = person, opening, reason
        self.lines = [line for line in map(clean, text.splitlines()) if line]
        self.tried = self.untouched().take(self.lines[:MOST_LINES])
        self.shapes: list[OrderForm] = []
        self.form: OrderForm | None = None

    def untouched(self) -> Rehearsal:
        return rehearsal_for(self.person, self.opening)

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def things(self) -> Things:
        game = self.tried.game
        return game.ruleset.things(game.view(REFEREE))

    @cached_property
    def verbs(self) -> list[Verb]:
        things = self.things
        return [verb for verb in self.tried.verbs if order_forms(verb, things)]

    @cached_property
    def rows(self) -> list[tuple[str, list[Problem]]]:
        problems = list(dict.fromkeys(self.tried.problems))
        return [(line, [each for each in problems if each.line == line]) for line in self.lines[:MOST_LINES]]

    @property
    def picked(self) -> dict[str, object] | None:
        """A template cannot ask the form itself: an argument named `key` or `verb` would answer first."""
        if (form := self.form) is None:
            return None
        shapes = [(shape.key, shape.title) for shape in self.shapes]
        return {"verb": form.verb, "key": form.key, "shapes": shapes, "markup": form.render()}

    def scene(self) -> Scene:
        game = self.tried.game
        after = game.ruleset.scene(game.view(REFEREE), [])
        if not self.tried.done:
            return after
        return marked(after, changed_areas(game.ruleset.scene(self.untouched().game.view(REFEREE), []), after))

    def pad(self) -> Pad:
        ruleset, view = self.tried.game.ruleset, self.tried.game.view(REFEREE)
        scene, targets = ruleset.scene(view, []), partial(ruleset.targets, view)
        return Pad(self.tried.verbs, self.things, scene, targets, is_referees=True)

    def pick(self, choice: str, data: QueryDict | None = None) -> None:
        """A verb's name, or the key of one of its forms."""
        verb = next((verb for verb in self.tried.verbs if verb.name == choice.partition(" ")[0]), None)
        self.shapes = order_forms(verb, self.things, data) if verb else []
        self.form = next((form for form in self.shapes if form.key == choice), next(iter(self.shapes), None))
        if self.form:
            self.form.use_required_attribute = False

    def add(self, line: str) -> list[Problem]:
        """As the referee would write it, and only if it passes."""
        things, known = self.things, len(self.tried.problems)
        read = Parser(self.tried.verbs, things).read(line)
        spelt = clean(read[0].written(spoken(), things) if isinstance(read, list) and len(read) == 1 else line)
        problems = self.tried.take([spelt]).problems[known:]
        if any(problem.severity == "error" for problem in problems):
            del self.tried.problems[known:]
        elif spelt:
            self.lines.append(spelt)
        return problems


def draft_context(draft: Draft, error: str = "") -> dict[str, object]:
    opening = draft.opening
    return {"campaign": opening.campaign, "opening": opening, "draft": draft, "error": error}


def draft_page(request: HttpRequest, draft: Draft, error: str = "", status: int = 200, **more: object) -> HttpResponse:
    context = {**draft_context(draft, error), "scene": draft.scene(), "tab": "pen", "fix": "override", **more}
    return render(request, "console/fixing/override.html", context, status=status)
