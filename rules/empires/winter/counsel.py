"""What receipts and reports say of early winter."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.boards.hexes import Hex
from rules.empires.counsel import Counsel
from rules.empires.lands import REQUISITION
from rules.empires.pieces import Force
from rules.empires.report import names
from rules.empires.report.names import piece, place, written
from rules.empires.report.reasons import reason
from rules.empires.texts import _, lazy
from rules.empires.view import View
from rules.empires.winter.billets import Billet
from rules.empires.winter.events import Account, RevenueReckoned
from rules.empires.winter.news import dangers
from rules.empires.winter.outlook import Outlook, is_winter_next, outlook
from rules.kernel.events import Event
from rules.kernel.languages import all_of, one_of
from rules.kernel.report import Block, Grid, Item, Items, Paragraph, Section, Tone
from rules.kernel.ruleset import Remark
from rules.kernel.verbs import Order

_SOURCES = {
    "capital": lazy("Capital"),
    "city": lazy("Cities: {count}"),
    "fortress": lazy("Fortresses: {count}"),
    "village": lazy("Villages: {count}"),
}
_UNPAID = {
    "isolated": lazy("{place}, cut off from your capital"),
    "besieged": lazy("{place}, besieged"),
    "blood": lazy("{place}, flooded with blood"),
    "plague": lazy("{place}, struck by plague"),
}
_WINDFALLS = {
    "bounty": lazy("Bounty"),
    "blight": lazy("Blight"),
    "taxes": lazy("Extra taxes"),
    "tribute": lazy("Special tribute"),
}


def _is_playing(view: View) -> bool:
    return view.viewer in view.banners and not view.banners[view.viewer].is_out


def check(view: View, sheet: Sequence[Order]) -> Iterator[Remark]:
    if view.now.stage != "autumn" or not _is_playing(view):
        return
    ahead = outlook(view, sheet)
    deploys = {order["force"]: order for order in sheet if order.verb == "DEPLOY"}
    for id, why in ahead.wishes.refused.items():
        hex = str(why.facts.get("hex"))
        # An enemy who goes home, or a spell of prosperity, may yet make these possible.
        is_open = why.reason == "quarters-besieged" or (why.reason == "no-quarters" and view.at(hex).razed)
        yield Remark(deploys[id], "warning" if is_open else "error", reason(view, why.reason, why.facts), _room(ahead))
    for id, billet in ahead.billets.items():
        order = deploys[id] if id in ahead.wishes.granted else None
        if _is_at_risk(ahead, billet):
            text = _fate(view, ahead, billet)
            yield Remark(order, "warning", text if order else _("{force}: {fate}", force=id, fate=text))
    for hex, camp in ahead.camps.items():
        item = _siege(view, hex, camp)
        fix = _("To keep it up: {order}", order=item.suggestion) if item.suggestion else ""
        yield Remark(None, "note" if camp else "warning", item.text, fix)


def _room(ahead: Outlook) -> str:
    taken = Counter(hex for id, hex in ahead.wishes.granted.items() if id in ahead.country.realm.forces)
    free = [hex for hex in ahead.country.lands if ahead.country.room(hex) > taken[hex]]
    return _("There is room at {hexes}.", hexes=one_of(free[:8])) if free else ""


def decisions(view: View, events: Sequence[Event]) -> Iterator[Item]:
    """The last month is the last chance to march out of winter's way."""
    if not is_winter_next(view) or not _is_playing(view):
        return
    ahead = outlook(view)
    yield from _capital(view, ahead)
    yield from (_siege(view, hex, camp) for hex, camp in ahead.camps.items() if not camp)
    for billet in ahead.billets.values():
        if _is_at_risk(ahead, billet):
            text = _("If winter finds it where it is: {fate}", fate=_fate(view, ahead, billet))
            yield Item(text, title=piece(billet.force), tone="warning")
    yield from (_fleet(view, id, port) for id, port in ahead.ports.items() if not port)


def urgent(view: View, events: Sequence[Event]) -> Iterator[Section]:
    for event in events:
        if isinstance(event, RevenueReckoned) and event.realm == view.viewer:
            yield Section(_("Your revenue"), (_account(view, event.account),))
    if view.now.stage != "autumn" or not _is_playing(view):
        return
    ahead = outlook(view)
    items = [
        *_capital(view, ahead),
        *(_siege(view, hex, camp) for hex, camp in ahead.camps.items()),
        *(_force(view, ahead, force) for force in view.realm.forces.values()),
        *(_fleet(view, id, port) for id, port in ahead.ports.items()),
    ]
    how = _(
        "Every force must now find a roof: a village or fortress of yours houses one, a city two and your capital "
        "four. Hired troops go home, and all provisions are eaten. This is what will happen if you give no orders."
    )
    blocks: list[Block] = [Paragraph(how), Items(tuple(items))] if items else []
    if moving := next((billet for billet in ahead.billets.values() if billet.hex and not billet.host), None):
        line = written(f"DEPLOY {moving.force.id} {moving.hex}")
        blocks.append(Paragraph(_("To choose a force's quarters yourself, write a line like {order}.", order=line)))
    yield Section(_("Winter quarters"), tuple(blocks))
    caveat = _("Spells and the winter's event may change this. You will spend it at the next deadline.")
    yield Section(_("Revenue expected"), (_account(view, ahead.account), Paragraph(caveat, "quiet")))


def _capital(view: View, ahead: Outlook) -> Iterator[Item]:
    lands = ahead.country
    if not lands.holds(lands.capital):
        yield Item(_("With no settlement left when winter comes, you are out of the campaign."), tone="bad")
    elif lands.capital != view.banners[view.viewer].capital:
        text = _(
            "Winter will replace your lost capital with {place}, or one as good.", place=place(view, lands.capital)
        )
        yield Item(text, tone="warning")


def _siege(view: View, hex: Hex, camp: Sequence[Force]) -> Item:
    where = place(view, hex)
    if camp:
        text = _(
            "The siege of {place} goes on, kept by {forces}, if you can pay 1D6 crowns once your revenue is in.",
            place=where,
            forces=all_of(force.id for force in camp),
        )
        return Item(text)
    text = _("Winter will lift your siege of {place}. Keeping it up costs 1D6 crowns.", place=where)
    there = [force for force in view.realm.forces.values() if force.hex == hex and not force.aboard]
    largest = max(there, key=lambda force: force.points, default=None)
    return Item(text, tone="warning", suggestion=written(f"POLICY {largest.id} WINTER YES") if largest else "")


def _force(view: View, ahead: Outlook, force: Force) -> Item:
    if billet := ahead.billets.get(force.id):
        tone: Tone = "bad" if not billet.hex else "warning" if _is_at_risk(ahead, billet) else "plain"
        return Item(_fate(view, ahead, billet), title=piece(force), tone=tone)
    where = place(view, force.hex)
    if force.inside:
        return Item(_("It stays behind the walls of {place} while the siege lasts.", place=where), title=piece(force))
    return Item(_("It stays in its camp before {place}.", place=where), title=piece(force))


def _fleet(view: View, id: str, port: Hex | None) -> Item:
    title = piece(view.realm.fleets[id])
    if port:
        return Item(_("It will lie in port at {place}.", place=place(view, port)), title=title)
    return Item(_("It can reach no port of yours, so winter will sink it with all aboard."), title=title, tone="bad")


def _rolls(ahead: Outlook, billet: Billet) -> tuple[int, int]:
    return sum(map(ahead.country.is_hostile, billet.way)), sum(map(ahead.country.is_hard_going, billet.way))


def _is_at_risk(ahead: Outlook, billet: Billet) -> bool:
    return not billet.hex or billet.host is not None or any(_rolls(ahead, billet))


def _fate(view: View, ahead: Outlook, billet: Billet) -> str:
    if not billet.hex:
        return _("It can reach no quarters, nor any force with room to take it in, and will perish.")
    where, (hostile, difficult) = place(view, billet.hex), _rolls(ahead, billet)
    if billet.host:
        told = [
            _("There is no roof for it, so it will merge with {force} at {place}.", force=billet.host.id, place=where)
        ]
    elif billet.hex == billet.force.hex:
        told = [_("It will stay at {place}.", place=where)]
    else:
        told = [_("It will go to {place}.", place=where)]
    if hostile or difficult:
        told.append(_("The way lies across {dangers}, so expect losses.", dangers=all_of(dangers(hostile, difficult))))
    if hostile:
        told.append(
            _("The risk that it is cut to pieces is {percent}%.", percent=round(100 - 100 * (5 / 6) ** hostile))
        )
    return " ".join(told)


def _account(view: View, account: Account) -> Grid:
    paying = Counter[str](due.settlement for due in account.dues if not due.unpaid)
    rows: list[tuple[str | int, ...]] = [
        (_SOURCES[kind](count=paying[kind]), paying[kind] * worth)
        for kind, worth in reversed(REQUISITION.items())
        if kind and paying[kind]
    ]
    rows += [(_UNPAID[due.unpaid](place=place(view, due.hex)), 0) for due in account.dues if due.unpaid]
    rows += [(names.ships(account.ships), account.ships)] if account.ships else []
    rows += [(_WINDFALLS[cause](), change) for cause, change in account.windfalls.items()]
    return Grid((_("Source"), _("Crowns")), (*rows, (_("Total"), account.total)))


COUNSEL = Counsel(check=check, decisions=decisions, urgent=urgent)
