"""Help and the order template, made from the verbs."""

from collections.abc import Iterable

from rules.kernel.arguments import nouns
from rules.kernel.verbs import Param, Thing, Things, Verb


def usage(verb: Verb) -> list[str]:
    """One line for each form: MOVE force hex|direction... [UNDER number]."""
    return [" ".join([str(verb.word), *map(_argument, form)]) for form in verb.forms]


def _argument(param: Param) -> str:
    text = "|".join(dict.fromkeys(noun for kind in param.kinds for noun in nouns(kind))) + ("..." if param.many else "")
    if param.label:
        text = f"{param.label} {text}"
    return f"[{text}]" if param.optional else text


def template(verbs: Iterable[Verb], things: Things) -> list[str]:
    """The routine orders for each of the seat's pieces. A line sent back with its gap unfilled does nothing."""
    lines: dict[tuple[str, str], list[str]] = {}
    for verb in verbs:
        for kind in verb.forms[0][0].kinds if verb.routine else ():
            for id, named in things.get(kind.kind, {}).items() if isinstance(kind, Thing) else ():
                heading = "# " + ", ".join(filter(None, [f"{id} {named.name}".strip(), named.note]))
                lines.setdefault((id, heading), []).append(f"{verb.word} {id} ...")
    return [line for (_id, heading), orders in lines.items() for line in (heading, *orders)]
