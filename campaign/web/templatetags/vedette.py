"""What every page may use: `{% load vedette %}`."""

from datetime import datetime, timedelta

from babel.dates import format_timedelta
from django import template
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from campaign.reports import parts
from campaign.reports.html import block_context
from campaign.reports.maps import as_svg
from campaign.reports.small_print import rule_title
from campaign.roster.models import Seat
from campaign.turns.threads import count_unread
from rules.kernel.events import Throw
from rules.kernel.report import Block, Report, describe
from rules.kernel.scene import Scene

register = template.Library()


@register.filter
def when(moment: datetime) -> SafeString:
    """In full, in the visitor's zone."""
    words = parts.when(moment, timezone.get_current_timezone_name())
    return format_html('<time datetime="{}">{}</time>', moment.isoformat(), words)


@register.filter
def from_now(moment: datetime) -> str:
    """in 2 days; 3 hours ago"""
    return format_timedelta(moment - timezone.now(), add_direction=True, threshold=1.5, locale=get_language())


@register.filter
def length_of_time(length: timedelta) -> str:
    return format_timedelta(length, threshold=2, locale=get_language())


@register.filter
def throw(roll: Throw) -> str:
    return describe(roll)


@register.filter
def unread_threads(seat: Seat) -> int:
    return count_unread(seat)


@register.filter
def drawn(scene: Scene) -> SafeString:
    """The map's markup escapes every value."""
    return mark_safe(as_svg(scene))


@register.filter
def first_sentence(text: str) -> str:
    first, stop, _rest = text.partition(". ")
    return first + stop.strip()


@register.filter
def title_in(rule: str, ruleset: str) -> str:
    return rule_title(rule, ruleset)


@register.inclusion_tag("site/report.html")
def report_body(report: Report, ruleset: str, scene: Scene | None = None, level: int = 2) -> dict[str, object]:
    """All of a report but its title. `level` is that of its headings, and `scene` goes where it asks for a map."""
    sections = [section for section in report.sections if section.blocks]
    return {"sections": sections, "ruleset": ruleset, "scene": scene, "level": level}


@register.inclusion_tag("site/blocks.html")
def report_blocks(blocks: tuple[Block, ...], ruleset: str, scene: Scene | None = None) -> dict[str, object]:
    return {"blocks": [block_context(block) for block in blocks], "ruleset": ruleset, "scene": scene}
