from rules.empires.latecomers.events import RealmArrived
from rules.empires.report.names import public_place, side
from rules.empires.report.news import News, news
from rules.empires.texts import _
from rules.empires.view import View


@news.register
def _arrived(event: RealmArrived, view: View) -> News:
    realm = side(view, event.realm)
    text = _(
        "A new realm has risen: {realm} rules from {place}. A truce binds it and every other realm for {n} deadlines.",
        realm=realm,
        place=public_place(view, event.hex),
        n=event.truce,
    )
    return News(text, weight=7, headline=_("{realm} enters the war", realm=realm), is_public=True)
