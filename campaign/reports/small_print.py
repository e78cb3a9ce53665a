"""The dice and the rule behind an entry of a report."""

from functools import cache

from django.utils.translation import gettext as _

from rules.kernel.languages import spoken
from rules.kernel.report import Item, describe
from rules.kernel.rulebooks import books_of
from rules.kernel.scenarios import find_ruleset, ruleset_names


def small_print(item: Item) -> str:
    rule = [_("Rule: %(title)s") % {"title": rule_title(item.rule)}] if item.rule else []
    return " · ".join([*map(describe, item.rolls), *rule])


def rule_title(rule: str, ruleset: str = "") -> str:
    """Its heading in the ruleset's books, or else its id. An id starts with the name of its own ruleset."""
    return _title(rule, ruleset or rule.partition(".")[0], spoken())


@cache
def _title(rule: str, ruleset: str, language: str) -> str:
    for book in books_of(find_ruleset(ruleset), language) if ruleset in ruleset_names() else ():
        if found := book.find(rule):
            return found[1].title.replace("*", "").replace("`", "")
    return rule
