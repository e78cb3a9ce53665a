"""Why an order went as it did."""

from collections.abc import Mapping

from rules.empires.report.names import place, side
from rules.empires.report.wording import WORDS
from rules.empires.view import View


def reason(view: View, code: str, facts: Mapping[str, str | int]) -> str:
    def worded(name: str, fact: str | int) -> str | int:
        if name in ("hex", "start", "goal", "instead"):
            return place(view, str(fact))
        return side(view, str(fact)) if name == "realm" else fact

    return WORDS.reasons[code](**{name: worded(name, fact) for name, fact in facts.items()})
