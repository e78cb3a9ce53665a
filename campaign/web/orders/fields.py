"""One argument of an order as a form field. Each cleans to the parts that it adds to the order."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from rules.kernel.arguments import wanted
from rules.kernel.languages import one_of
from rules.kernel.parser import MAX_LINE, Misread, Parser
from rules.kernel.verbs import Choice, Kind, Name, Number, Param, Thing, Things, Value, Verb, Word

MOST_OPTIONS = 80  # past that, typing is quicker than scrolling
_QUOTES = str.maketrans(dict.fromkeys('"“”„‟«»', " "))
_PROBE = Word("ARGUMENT")
_A_POINT = "40,25"


def title_of(param: Param) -> str:
    if param.title:
        return capfirst(param.title())
    if word := param.label or (only_word(param) if param.optional else None):
        return str(word).capitalize()
    nouns = [kind.noun() for kind in param.kinds if isinstance(kind, Thing | Choice) and kind.noun]
    others = {Number: _("Number"), Name: _("Name")}
    return capfirst(one_of(dict.fromkeys(nouns))) if nouns else others.get(type(param.kinds[0]), _("Choice"))


def only_word(param: Param) -> Word | None:
    kind, *others = param.kinds
    return kind.words[0] if isinstance(kind, Choice) and len(kind.words) == 1 and not others else None


def options_of(param: Param, things: Things) -> list[tuple[str, str]] | None:
    """None if they cannot be listed."""
    options: list[tuple[str, str]] = []
    for kind in param.kinds:
        if isinstance(kind, Choice):
            for word in kind.words:
                name = str(word) if len(word.en) <= 2 else str(word).capitalize()
                options.append((word.en, f"{word} ({note})" if (note := kind.note(word.en)) else name))
        elif isinstance(kind, Thing) and kind.kind in things:
            for id, named in things[kind.kind].items():
                name = named.name if kind.by_name and named.name else f"{id} {named.name}".strip()
                options.append((id, f"{name} ({named.note})" if named.note else name))
        else:
            return None
    return options if len(options) <= MOST_OPTIONS else None


def field_for(param: Param, things: Things) -> forms.Field:
    common: dict[str, Any] = {"label": title_of(param), "required": not param.optional}
    options = options_of(param, things)
    if param.optional and only_word(param):
        return forms.BooleanField(**common)
    if options is not None and not param.many:
        is_settled = len(options) == 1 and not param.optional
        return forms.ChoiceField(choices=options if is_settled else [("", "—"), *options], **common)
    # Any other list may be a route, which has an order and can repeat itself.
    are_extras = param.optional and all(isinstance(kind, Choice) for kind in param.kinds)
    if options is not None and (param.each or param.label or are_extras):
        return forms.MultipleChoiceField(choices=options, widget=forms.CheckboxSelectMultiple, **common)
    match param.kinds:
        case [Number() as number] if not param.many:
            return forms.IntegerField(min_value=number.least, max_value=number.most, **common)
        case [Name() as name]:
            return forms.CharField(max_length=name.longest, **common)
    widget = forms.TextInput({"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"})
    return forms.CharField(max_length=MAX_LINE, widget=widget, help_text=_hint(param, things), **common)


def _hint(param: Param, things: Things) -> str:
    ids = [id for kind in param.kinds if isinstance(kind, Thing) for id in things.get(kind.kind, ())]
    ids = ids or [_A_POINT for kind in param.kinds if isinstance(kind, Thing) and kind.is_point]
    example = _("For example: %(id)s.") % {"id": ids[len(ids) // 2]} if ids else ""
    if example and len(param.kinds) == 1 and not param.many:
        return example  # the label already says what it is
    hint = _("One or more, in order: %(kinds)s.") if param.many else _("Write: %(kinds)s.")
    return f"{hint % {'kinds': wanted(param.kinds)}} {example}".strip()


def read_argument(param: Param, given: object, things: Things) -> list[tuple[Param, Kind, Value]]:
    """By the order parser itself, so a field takes whatever a line would. Raises ValidationError."""
    if given is None or given is False or given in ("", []):
        return []
    if given is True:
        text = str(only_word(param))
    elif isinstance(param.kinds[0], Name):
        text = f'"{str(given).translate(_QUOTES)}"'
    else:
        text = " ".join(map(str, given)) if isinstance(given, Sequence) and not isinstance(given, str) else str(given)
    is_listed = all(kind.kind in things for kind in param.kinds if isinstance(kind, Thing) and not kind.is_point)
    probe = Verb(_PROBE, ((Param(param.name, *param.kinds, many=param.many),),), str)
    reading = Parser([probe], things if is_listed else None).read(f"{_PROBE.en} {text}")
    if isinstance(reading, list) and reading:
        return [(param, kind, value) for _param, kind, value in reading[0].parts]
    if isinstance(reading, Misread) and not reading.is_prose:
        raise forms.ValidationError(reading.cause)
    raise forms.ValidationError(_("Write: %(kinds)s.") % {"kinds": wanted(param.kinds)})
