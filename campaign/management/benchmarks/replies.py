"""Replies to a real report, built the way that different mail programs build them."""

import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from email.message import EmailMessage
from html import escape

from campaign.mail.addresses import MASTHEAD
from campaign.management.common import load_scenario
from campaign.reports.html import as_html
from campaign.reports.text import as_text
from campaign.roster.languages import speaking
from rules.kernel.dice import secret_from_seed
from rules.kernel.events import told
from rules.kernel.game import Game
from rules.kernel.report import Lines, Report, Section
from rules.kernel.scenarios import ruleset_names
from rules.kernel.simulation import bot_seats

_WROTE = "On Mon, 9 Mar 2026 at 18:00, Vedette <orders@vedette.example> wrote:"
_HEADERS = "Von: Vedette <orders@vedette.example>\nGesendet: Montag, 9. März 2026 18:00\nAn: Red\nBetreff: Turn 1"


@dataclass(frozen=True)
class Exchange:
    text: str  # of our report
    html: str
    typed: str  # the player's answer


def first_turn(language: str, scenario: str = "") -> Exchange:
    loaded = load_scenario(scenario or ruleset_names()[0])
    game, seats = Game(loaded.ruleset, secret_from_seed(1)), bot_seats(loaded)
    events, seat = game.start(loaded.scenario, seats), seats[0].id
    with speaking(language):
        news = loaded.ruleset.report(game.view(seat), told(events, seat))
        report = Report(news.title, (*news.sections, Section("", (Lines(tuple(game.desk(seat).template())),))))
        masthead = f"{MASTHEAD}bench"
        return Exchange(as_text(report, masthead=masthead), as_html(report, masthead=masthead), game.bot_text(seat))


def _mail(text: str, html: str = "", *, charset: str = "utf-8", encoding: str = "quoted-printable") -> EmailMessage:
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = "Red <red@example.org>", "orders@vedette.example", "Re: Turn 1"
    mail["Date"], mail["Message-ID"] = "Tue, 10 Mar 2026 08:14:07 +0100", "<reply@example.org>"
    mail.set_content(text.encode(charset, "replace").decode(charset), charset=charset, cte=encoding)
    if html:
        mail.add_alternative(html, subtype="html", cte=encoding)
    return mail


def _marked(text: str, width: int = 998, joint: str = "\n> ") -> str:
    lines = (textwrap.wrap(line, width, break_on_hyphens=False) for line in text.splitlines())
    return "\n".join("> " + joint.join(pieces) for pieces in lines)


def _divs(text: str) -> str:
    return "".join(f"<div>{escape(line) or '<br>'}</div>" for line in text.splitlines())


def webmail(it: Exchange) -> EmailMessage:
    html = f'{_divs(it.typed)}{_divs(_WROTE)}<blockquote class="gmail_quote">{it.html}</blockquote>'
    return _mail(f"{it.typed}\n\n{_WROTE}\n{_marked(it.text, 70)}", html)


def phone(it: Exchange) -> EmailMessage:
    html = f'{_divs(it.typed)}<blockquote type="cite">{_divs(_WROTE)}{it.html}</blockquote>'
    return _mail(f"{it.typed}\n\n> {_WROTE}\n{_marked(it.text)}", html, encoding="base64")


def office(it: Exchange) -> EmailMessage:
    return _mail(f"{it.typed}\n\n{_HEADERS}\n\n{it.text}", f"{_divs(it.typed)}<hr>{_divs(_HEADERS)}{it.html}")


def office_plain(it: Exchange) -> EmailMessage:
    return _mail(f"{it.typed}\n\n-----Ursprüngliche Nachricht-----\n{_HEADERS}\n\n{it.text}", charset="cp1252")


def flowed_below(it: Exchange) -> EmailMessage:
    quote = _marked(it.text, 60, " \n> ")
    mail = _mail(f"{_WROTE}\n{quote}\n\n{it.typed}", encoding="8bit")
    mail.set_param("format", "flowed")
    return mail


def terminal(it: Exchange) -> EmailMessage:
    return _mail(f"{it.typed}\n\n{_WROTE}\n{_marked(it.text)}", encoding="8bit")


PROGRAMS: tuple[Callable[[Exchange], EmailMessage], ...] = webmail, phone, office, office_plain, flowed_below, terminal
