"""An affair's form: one of the ruleset's verbs, asked for in the ruleset's own words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django import forms

from campaign.web.orders.fields import field_for, read_argument
from rules.kernel.extras import Affair, Prompt
from rules.kernel.sheets import Desk
from rules.kernel.verbs import Form, Kind, Order, Param, Value, Verb

_MOST_BUTTONS = 6  # more choices than that make a drop-down list


class AffairForm(forms.Form):
    """Once it is valid, `line` is the canonical order. With no prompts, it asks for all of the verb's first form."""

    line: str

    def __init__(
        self,
        affair: Affair,
        desk: Desk,
        data: Mapping[str, Any] | None = None,
        *,
        verbs: Sequence[Verb] = (),
        is_blind: bool = False,
    ) -> None:
        """`verbs` are by default the players'."""
        super().__init__(data, prefix=affair.id, label_suffix="")
        self.things, self.known, self.is_blind = desk.things, dict(affair.known), is_blind
        self.verb = next(verb for verb in verbs or desk.ruleset.verbs if verb.name == affair.verb)
        shapes = list(self._shapes(self.known, *(prompt.name for prompt in affair.prompts)))
        params = {param.name: param for param in shapes[0] if param.name not in self.known}
        if affair.prompts:
            self.fields = {prompt.name: self._field(prompt, params[prompt.name]) for prompt in affair.prompts}
        else:
            self.fields = {name: field_for(param, self.things) for name, param in params.items()}

    def _field(self, prompt: Prompt, param: Param) -> forms.Field:
        field: forms.Field
        if self.is_blind and prompt.is_secret:
            prompt = replace(prompt, help="", choices=())
        if not prompt.choices:
            field = field_for(param, {} if self.is_blind else self.things)
            if getattr(field, "min_value", -1) >= 0:
                field.widget.attrs["inputmode"] = "numeric"
        elif param.many:
            field = forms.MultipleChoiceField(choices=prompt.choices, widget=forms.CheckboxSelectMultiple)
        elif len(prompt.choices) <= _MOST_BUTTONS:
            field = forms.ChoiceField(choices=prompt.choices, widget=forms.RadioSelect)
        else:
            field = forms.ChoiceField(choices=[("", "—"), *prompt.choices])
        field.label, field.help_text, field.required = prompt.label, prompt.help, not prompt.is_optional
        field.initial = prompt.initial
        if prompt.choices and not prompt.initial:
            # With no list at all, Django would tick a choice whose value is empty.
            field.initial = [prompt.choices[0][0]] if len(prompt.choices) == 1 and field.required else []
        return field

    def _shapes(self, given: Mapping[str, object], *asked: str) -> Iterator[Form]:
        """The forms of the verb that take those values, and have those other arguments."""
        for shape in self.verb.forms:
            if {param.name for param in shape} >= {*given, *asked}:
                try:
                    self._parts(shape, given)
                except forms.ValidationError:
                    continue
                yield shape

    def _parts(self, shape: Form, given: Mapping[str, object]) -> list[tuple[Param, Kind, Value]]:
        return [part for param in shape for part in read_argument(param, given.get(param.name), self.things)]

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        given = self.known | {name: value for name, value in self.cleaned_data.items() if value not in (None, "", [])}
        # If none takes the values, the one that the fields were made from raises the reason.
        shape = next(self._shapes(given), None) or next(self._shapes(self.known, *self.fields))
        self.line = Order(self.verb, tuple(self._parts(shape, given))).line
        for param in shape:
            if not param.optional and param.name not in given:
                self.add_error(param.name, self.fields[param.name].error_messages["required"])
        return self.cleaned_data
