"""A form for each way of writing a verb.

shapes = order_forms(RESULT, things, request.POST or None, fixed={"hex": "0405"})
if (form := submitted(shapes)) and form.is_valid():
    amend_sheet(..., lines=[form.line])
"""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaign.web.orders.fields import field_for, only_word, options_of, read_argument, title_of
from rules.kernel.parser import MAX_LINE
from rules.kernel.verbs import Choice, Kind, Order, Param, Things, Value, Verb

Known = Mapping[str, object]  # by the argument's name: an id, an English keyword, a number, or a list of these
SHAPE = "shape"


class OrderForm(forms.Form):
    """`fixed` arguments have no field; `preset` ones are filled in. Once it is valid, `line` is the canonical order."""

    line: str

    def __init__(
        self,
        verb: Verb,
        things: Things,
        data: Mapping[str, Any] | None = None,
        *,
        shape: int = 0,
        fixed: Known | None = None,
        preset: Known | None = None,
        prefix: str = "",
    ) -> None:
        """Of several forms on a page, only the one that sent the data is bound. `prefix` tells twins apart."""
        name = "-".join(filter(None, [prefix, verb.name.lower(), str(shape)]))
        is_mine = data is not None and f"{name}-{SHAPE}" in data
        super().__init__(data if is_mine else None, prefix=name, initial=dict(preset or {}), label_suffix="")
        self.verb, self.things, self.shape, self.params = verb, things, shape, verb.forms[shape]
        words = {param.name: word.en for param in self.params if not param.optional and (word := only_word(param))}
        self.fixed = {**words, **(fixed or {})}
        for param in self.params:
            if param.name not in self.fixed and not (param.optional and options_of(param, things) == []):
                self.fields[param.name] = field_for(param, things)
        self.fields[SHAPE] = forms.CharField(widget=forms.HiddenInput, initial=shape, required=False)

    @property
    def title(self) -> str:
        """What tells it from the verb's other forms."""
        own = [param for param in self.params if not all(param in other for other in self.verb.forms)] or self.params
        shown = [param for param in own if not param.optional] or own
        return " · ".join(_in_brief(param) for param in shown if param.name in self.fields or only_word(param))

    @property
    def key(self) -> str:
        return f"{self.verb.name} {self.shape}"

    @property
    def is_possible(self) -> bool:
        """False if it needs something, such as a fleet, of which there is none."""
        return all(param.optional or options_of(param, self.things) != [] for param in self.params)

    def clean(self) -> dict[str, Any]:
        parts: list[tuple[Param, Kind, Value]] = []
        for param in self.params:
            given = self.fixed.get(param.name, self.cleaned_data.get(param.name))
            try:
                parts += read_argument(param, given, self.things)
            except forms.ValidationError as error:
                self.add_error(param.name if param.name in self.fields else None, error)
        if not self.errors:
            self.line = Order(self.verb, tuple(parts)).line
            if len(self.line) > MAX_LINE:
                self.add_error(None, _("An order has at most %(most)s characters.") % {"most": MAX_LINE})
        return self.cleaned_data


def _in_brief(param: Param) -> str:
    kind, *others = param.kinds
    if isinstance(kind, Choice) and not kind.noun and not others:
        words = [str(word).capitalize() for word in kind.words]
        return ", ".join(words if len(words) <= 4 else [*words[:3], "…"])
    return title_of(param)


def order_forms(
    verb: Verb,
    things: Things,
    data: Mapping[str, Any] | None = None,
    *,
    fixed: Known | None = None,
    preset: Known | None = None,
    prefix: str = "",
) -> list[OrderForm]:
    """Those that can be filled in. Two that only take the same arguments in another order count as one."""
    found: dict[frozenset[object], OrderForm] = {}
    for shape, params in enumerate(verb.forms):
        form = OrderForm(verb, things, data, shape=shape, fixed=fixed, preset=preset, prefix=prefix)
        if form.is_possible and _takes(params, fixed or {}, things):
            found.setdefault(frozenset((param.name, param.kinds, param.optional) for param in params), form)
    return list(found.values())


def _takes(params: Iterable[Param], fixed: Known, things: Things) -> bool:
    by_name = {param.name: param for param in params}
    try:
        for name, given in fixed.items():
            read_argument(by_name[name], given, things)
    except (KeyError, forms.ValidationError):
        return False
    return True


def submitted(candidates: Iterable[OrderForm]) -> OrderForm | None:
    return next((form for form in candidates if form.is_bound), None)
