"""A sketch's fields, and the scenario that they come to."""

from collections.abc import Iterator
from random import Random
from typing import Any

from django import forms
from django.forms import BoundField
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.lobby.scenarios import card_of, differs, original, usual_seats, value_of
from campaign.lobby.sketches import Typed
from campaign.web.lobby.fields import LineField, option_field, with_labels
from rules.kernel.extras import Option
from rules.kernel.languages import LANGUAGES
from rules.kernel.scenarios import Loaded, ScenarioError, parse_scenario
from rules.kernel.tomlfiles import rewrite
from rules.kernel.words import clean
from rules.kernel.workshop import Flaw, Layout, Pin, Size, Workshop, as_drawing

MAX_TEXT = 100_000  # characters of a file or a drawing: three times what the largest map takes
MAX_LINE = 200
MAX_CHOICES = 400
_PLAIN = {"class": "orders", "spellcheck": "false", "autocapitalize": "none", "autocomplete": "off", "wrap": "off"}


def workshop_of(loaded: Loaded) -> Workshop:
    if loaded.ruleset.workshop is None:
        raise ScenarioError("ruleset", _("The maps of this game cannot be painted."))
    return loaded.ruleset.workshop


def options_of(loaded: Loaded) -> dict[str, Option]:
    own = f"{workshop_of(loaded).table}."
    return {
        f"option-{each.key.replace('.', '-')}": each for each in loaded.ruleset.options if not each.key.startswith(own)
    }


def layout_fields(workshop: Workshop, layout: Layout) -> Typed:
    typed = {"drawing": [as_drawing(layout.signs)], "columns": [str(layout.size[0])], "rows": [str(layout.size[1])]}
    for kind in workshop.palette().pins:
        lines = (f"{pin.cell} {pin.name}".strip() for pin in layout.pins if pin.kind == kind.id)
        typed[f"pins-{kind.id}"] = ["\n".join(lines)]
    return typed


def first_fields(loaded: Loaded, layout: Layout, style: str = "") -> Typed:
    workshop = workshop_of(loaded)
    typed = {
        "title": [card_of(loaded).title],
        "seats": [str(workshop.seats(layout) or usual_seats(loaded))],
        "style": [style or next(iter(workshop.styles), "")],
    }
    for name, option in options_of(loaded).items():
        value = value_of(loaded, option)
        if isinstance(value, bool):
            typed[name] = ["on"] * value
        else:
            typed[name] = [str(each) for each in (value if isinstance(value, tuple) else [value]) if each is not None]
    return typed | layout_fields(workshop, layout)


class MapForm(forms.Form):
    """What it takes to generate a map, or to size one."""

    def __init__(self, workshop: Workshop, data: Any = None, *, needs_size: bool = False, **options: Any) -> None:
        super().__init__(data, **options)
        self.workshop, self.needs_size = workshop, needs_size
        for name, label in ("columns", _("Columns")), ("rows", _("Rows")):
            self.fields[name] = forms.IntegerField(
                label=label, min_value=1, max_value=workshop.longest_side, required=needs_size
            )
        self.fields["seats"] = forms.IntegerField(
            label=_("Seats"), min_value=2, max_value=workshop.most_seats, required=not needs_size
        )
        styles = [(style, name()) for style, name in workshop.styles.items()]
        self.fields["style"] = forms.ChoiceField(label=_("World"), choices=styles, required=False)

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["columns"]) != bool(self.cleaned_data["rows"]):
            self.add_error("rows", _("Give both columns and rows, or neither."))

    @property
    def size(self) -> Size:
        columns, rows = self.cleaned_data["columns"], self.cleaned_data["rows"]
        return (columns, rows) if columns else self.workshop.usual_size

    def generated(self, rng: Random) -> Layout | None:
        if self.is_valid():
            asked = self.cleaned_data
            try:
                return self.workshop.generate(rng, asked["seats"], asked["columns"] and self.size, asked["style"])
            except ScenarioError as error:
                self.add_error("columns", error.cause)
        return None


class SketchForm(forms.Form):
    """Once it is found valid, `text` is the scenario's TOML. Its map may still have `flaws`."""

    title = LineField(label=gettext_lazy("Title"), max_length=80)
    drawing = forms.CharField(
        label=gettext_lazy("Terrain, one line a row"),
        max_length=MAX_TEXT,
        widget=forms.Textarea({"rows": 12, **_PLAIN}),
    )

    def __init__(self, source: str, typed: Typed) -> None:
        self.source, self.original = source, original(source)
        self.workshop, self.options = workshop_of(self.original), options_of(self.original)
        super().__init__(MultiValueDict(typed))
        self.palette = self.workshop.palette()
        self.layout: Layout | None = None
        self.text = ""
        self.flaws: list[Flaw] = []
        for kind in self.palette.pins:
            self.fields[f"pins-{kind.id}"] = forms.CharField(
                label=kind.plural,
                help_text=_("One a line: where it stands, then its name if you wish."),
                max_length=MAX_TEXT,
                required=False,
                widget=forms.Textarea({"rows": 4, **_PLAIN}),
            )
        self.fields |= {name: option_field(self.original, option) for name, option in self.options.items()}

    def kept_of(self, posted: MultiValueDict[str, str]) -> Typed:
        """What is worth storing of a request, in bounded room."""
        typed = {}
        for name in *self.fields, *MapForm(self.workshop).fields:
            is_text = name == "drawing" or name.startswith("pins-")
            count, length = (1, MAX_TEXT + 1) if is_text else (MAX_CHOICES, MAX_LINE)
            values = posted.getlist(name)[:count]
            typed[name] = [value[:length].replace("\r\n", "\n").replace("\0", "\ufffd") for value in values]
        return typed

    @property
    def pin_fields(self) -> list[BoundField]:
        return [self[f"pins-{kind.id}"] for kind in self.palette.pins]

    @property
    def option_fields(self) -> list[BoundField]:
        return [self[name] for name in self.options]

    def clean(self) -> None:
        try:
            self.layout = self._layout()
        except ScenarioError as error:
            self.add_error("drawing", error.cause)
        scenario = self.original.scenario
        if self.layout and not self.errors:
            try:
                text = rewrite(self.source, self._changes(self.layout))
                scenario, self.text = parse_scenario(text).scenario, text
            except ScenarioError as error:
                field = next((name for name, option in self.options.items() if option.key == error.key), None)
                self.add_error(field, with_labels(error.cause, self.options.values()))
        if self.layout:
            self.flaws = sorted(self.workshop.flaws(scenario, self.layout), key=lambda flaw: not flaw.is_fatal)

    def _layout(self) -> Layout | None:
        if any(field.name not in self.cleaned_data for field in (self["drawing"], *self.pin_fields)):
            return None
        return Layout(self.workshop.signs(self.cleaned_data["drawing"]), tuple(self._pins()))

    def _pins(self) -> Iterator[Pin]:
        for kind in self.palette.pins:
            for line in filter(None, map(clean, self.cleaned_data[f"pins-{kind.id}"].splitlines()[:MAX_CHOICES])):
                cell, _space, name = line.partition(" ")
                yield Pin(kind.id, cell.rstrip(",;:"), name)

    def _changes(self, layout: Layout) -> dict[str, object]:
        changes: dict[str, object] = {}
        about, title = self.original.about, self.cleaned_data["title"]
        blurbs = {
            language: blurb for language in LANGUAGES if (blurb := getattr(about, language, None)) and blurb.title
        }
        if title not in (blurb.title for blurb in blurbs.values()):
            changes = {"title": title, **{f"about.{language}.title": title for language in blurbs}}
        for name, option in self.options.items():
            value = self.cleaned_data[name]
            if differs(self.original, option, value):
                changes[option.key] = value
        return changes | dict(self.workshop.write(self.original.scenario, layout))


def faults_of(form: forms.Form) -> list[Flaw]:
    """Its errors, in words that stand without their fields."""
    found = [Flaw(str(error)) for error in form.non_field_errors()]
    for field in form:
        causes = (_("%(label)s: %(cause)s") % {"label": field.label, "cause": error} for error in field.errors)
        found += map(Flaw, causes)
    return found
