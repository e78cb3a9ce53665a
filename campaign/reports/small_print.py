"""The dice and the rule behind an entry of a report."""

from django.utils.translation import gettext as _

from rules.kernel.report import Item, describe


def small_print(item: Item) -> str:
    if not item.rule and not item.rolls:
        return ""
    rule = [_("rule %(id)s") % {"id": item.rule}] if item.rule else []
    return " · ".join([*map(describe, item.rolls), *rule])
