"""The set-up, as news."""

from rules.empires.founding.events import ArmiesDeployed, CapitalsProclaimed
from rules.empires.report.names import public_place, side
from rules.empires.report.news import News, news
from rules.empires.texts import _
from rules.empires.view import View


@news.register
def _capitals(event: CapitalsProclaimed, view: View) -> News:
    details = tuple(
        _("{realm} rules from {place}.", realm=side(view, realm), place=public_place(view, hex))
        for realm, hex in event.capitals.items()
    )
    return News(_("The capitals are founded."), weight=9, details=details, is_public=True)


@news.register
def _deployed(event: ArmiesDeployed, view: View) -> News:
    return News(_("The armies have taken the field."), weight=9, is_public=True)
