"""Form fields that the lobby's forms share, and those made from a ruleset's options."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import inspect

from campaign.lobby.scenarios import type_of, value_of
from campaign.roster.locales import city_zones
from rules.kernel.extras import Option
from rules.kernel.scenarios import Loaded
from rules.kernel.seats import MAX_NAME
from rules.kernel.words import clean

LARGEST = 10**9  # for a number that its ruleset does not bound


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return clean(super().to_python(value) or "")


def zone_field(*in_use: str, required: bool = True) -> forms.ChoiceField:
    zones = [(zone, zone.replace("_", " ")) for zone in sorted({*city_zones(), *in_use})]
    return forms.ChoiceField(label=gettext_lazy("Time zone"), choices=zones, required=required)


def seat_name_field(*, required: bool) -> LineField:
    return LineField(
        label=gettext_lazy("Name of your side"),
        help_text=gettext_lazy("The other players will know you by it. It stays in the campaign's record for good."),
        max_length=MAX_NAME,
        required=required,
        widget=forms.TextInput({"autocomplete": "off"}),
    )


def option_field(loaded: Loaded, option: Option) -> forms.Field:
    kind, value = type_of(loaded, option), value_of(loaded, option)
    names = {choice: name() for choice, name in option.choices}
    common: dict[str, Any] = {"label": option.label(), "help_text": escape(option.help()) if option.help else ""}
    if isinstance(value, tuple):
        # A file may hold values that have no name, such as dates, and they must not be lost.
        ordered = [(each, names.get(each, each)) for each in dict.fromkeys([*names, *value])]
        return forms.MultipleChoiceField(choices=ordered, widget=forms.CheckboxSelectMultiple, required=False, **common)
    if isinstance(kind, inspect.BoolType):
        return forms.BooleanField(required=False, **common)
    if isinstance(kind, inspect.LiteralType):
        values = {str(each): each for each in kind.values}
        listed = [(each, names.get(each, each)) for each in dict.fromkeys([*names, *values])]
        return forms.TypedChoiceField(choices=listed, coerce=values.__getitem__, **common)
    if names:
        return forms.ChoiceField(choices=list(names.items()), **common)
    common["required"] = value not in (None, "")
    if isinstance(kind, inspect.IntType):
        least, most = -LARGEST if kind.ge is None else kind.ge, LARGEST if kind.le is None else kind.le
        return forms.IntegerField(min_value=least, max_value=most, **common)
    if isinstance(kind, inspect.FloatType):
        return forms.FloatField(min_value=kind.ge, max_value=kind.le, **common)
    return LineField(max_length=getattr(kind, "max_length", None) or 200, **common)


def with_labels(cause: str, options: Iterable[Option]) -> str:
    """The rules speak of keys, which the host has never seen."""
    labels = {option.key: _("“%(label)s”") % {"label": option.label()} for option in options}
    return re.sub(r"\w+(?:[_.]\w+)+", lambda key: labels.get(key[0], key[0]), cause)
