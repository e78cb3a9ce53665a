from django import template

from rules.kernel.sheets import Desk

register = template.Library()


@register.filter
def takes_army_list(desk: Desk) -> bool:
    return desk.ruleset.army_lists is not None and desk.ruleset.army_lists.is_open(desk.view)
