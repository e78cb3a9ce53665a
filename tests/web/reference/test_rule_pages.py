import re
from html import unescape
from itertools import islice
from urllib.parse import unquote, urldefrag, urljoin

import pytest
from django.conf import settings
from django.test import Client
from django.urls import reverse

from campaign.web.reference.library import Library
from campaign.web.reference.markup import as_html
from rules.empires.magic.tables import AUTUMN, SPRING
from rules.empires.tables import SCOUTING_EVENTS
from rules.empires.winter.tables import WINTER_EVENTS
from rules.kernel.dice import secret_from_seed
from rules.kernel.events import told
from rules.kernel.game import Game
from rules.kernel.languages import LANGUAGES, speaking
from rules.kernel.report import Items
from rules.kernel.scenarios import find_ruleset, read_scenario
from rules.kernel.simulation import bot_seats, bots_play

pytestmark = pytest.mark.django_db


def page(path, language="en", **query):
    response = Client(headers={"Accept-Language": language}).get(path, query, follow=True)
    assert response.status_code == 200, path
    return response.text.partition("<main")[2].partition("</main>")[0]


def hits(query, language="en", path="/rules/"):
    found = page(path, language, q=query).partition('class="list hits"')[2].partition("</ol>")[0]
    return re.findall(r'href="([^"]+)"', found)


def rendered(markdown):
    library = Library()
    return as_html(markdown, library.books["empires"].front, library)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_link_leads_to_a_page_and_an_anchor_on_it(language):
    pages, links = {}, ["/rules/"]
    for link in links:
        path, anchor = urldefrag(link)
        if path not in pages:
            pages[path] = page(path, language)
            links += [urljoin(path, unescape(href)) for href in re.findall(r'<a [^>]*href="([^"]*)"', pages[path])]
        assert not anchor or pages[path].count(f'id="{unquote(anchor)}"') == 1, link

    assert {"/rules/empires/sea/", "/rules/empires/orders/", "/rules/warmachine/", "/calculator/"} <= pages.keys()
    assert [path for path, html in pages.items() if "&lt;!--" in html or "](" in html or "| ---" in html] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_link_to_a_heading_names_one_that_exists(language):
    with speaking(language):
        chapters = {chapter.path: chapter for book in Library().books.values() for chapter in book.pages}
    for path in chapters:
        for file, slug in re.findall(r"\]\(([^)#]*)#([^)]+)\)", path.read_text("utf-8")):
            if target := chapters.get((path.parent / file).resolve() if file else path):
                assert slug in [part.slug for part in target.passages], path


@pytest.mark.parametrize("scenario", ["empires", "grush"])
def test_every_rule_cited_in_a_game_has_a_text_in_both_languages(scenario):
    loaded = read_scenario(settings.VEDETTE_FIXTURES / f"{scenario}.toml")
    game, seats = Game(loaded.ruleset, secret_from_seed(3)), bot_seats(loaded)
    cited = {getattr(event, "rule", "") for event in game.start(loaded.scenario, seats)}
    for events in islice(bots_play(game), 20):
        cited |= {getattr(event, "rule", "") for event in events}
        for seat in seats:
            report = loaded.ruleset.report(game.view(seat.id), told(events, seat.id))
            blocks = [*report.gazette, *(block for section in report.sections for block in section.blocks)]
            cited |= {item.rule for block in blocks if isinstance(block, Items) for item in block.items}

    assert len(cited) > 30
    for language in LANGUAGES:
        with speaking(language):
            library = Library()
        assert [rule for rule in cited if rule and not library.rule(rule)] == []


def test_every_rule_named_after_a_row_of_a_table_has_a_text():
    def rows(table):
        return {table[total] for total in table.die.totals}

    rules = {f"empires.event.{row}" for row in rows(WINTER_EVENTS)}
    rules |= {f"empires.scouting.{row.split()[-1]}" for row in rows(SCOUTING_EVENTS)}
    rules |= {f"empires.autumn.{row}" for row in rows(AUTUMN)} | {f"empires.spring.{row}" for row in rows(SPRING)}
    library = Library()

    assert [rule for rule in rules if not library.rule(rule)] == []


@pytest.mark.parametrize(
    ("rule", "address"),
    [
        ("empires.siege.assault", "/rules/empires/war/#empires.siege.assault"),
        ("empires.scouting.river", "/rules/empires/scouting/#empires.scouting.plains"),
        ("warmachine.results.roll", "/rules/warmachine/battles/#warmachine.results.roll"),
    ],
)
def test_a_cited_rule_leads_to_its_text(client, rule, address):
    assert client.get(reverse("rule", args=["empires", rule])).url == address


@pytest.mark.parametrize(
    "path", ["chess/", "empires/README/", "empires/fr/", "empires/rule/no.such%00.rule/", "warmachine/battle/"]
)
def test_what_is_in_no_book_is_not_found(client, path):
    assert client.get(f"/rules/{path}").status_code == 404


def test_the_games_are_listed_with_their_authors():
    assert all(words in page("/rules/") for words in ("Empires", "Games Workshop", "rochpt1", "Grush", "TSR"))


def test_a_chapter_leads_to_its_neighbours():
    def neighbours(name):
        return re.findall(r'rel="(\w+)" href="/rules/empires/([\w-]+)/"', page(f"/rules/empires/{name}/"))

    assert neighbours("set-up") == [("next", "month")]
    assert neighbours("month") == [("prev", "set-up"), ("next", "scouting")]
    assert neighbours("referee") == [("prev", "founding")]


def test_a_game_without_a_book_still_has_order_help(toy):
    assert "without a rulebook" in page("/rules/toy/rule/toy.any.rule/")
    assert f'id="{find_ruleset("toy").verbs[0].name}"' in page("/rules/toy/orders/")


def test_markup_in_a_book_stays_text():
    assert rendered("<script>x</script>") == "<p>&lt;script&gt;x&lt;/script&gt;</p>\n"


def test_a_link_to_a_file_that_the_site_lacks_is_plain_words():
    assert rendered("[a *key*](../../../docs/scenarios.md)") == "<p>a <em>key</em></p>\n"


@pytest.mark.parametrize("markdown", ["`empires.winter.supply`", "[`empires.winter.supply`](economy.md)"])
def test_a_rule_named_in_another_is_a_link_under_its_title(markdown):
    assert rendered(markdown) == '<p><a href="/rules/empires/economy/#empires.winter.supply">Supply</a></p>\n'


def test_order_help_is_in_the_readers_language_under_the_english_name():
    html = page("/rules/empires/orders/", "fr")
    buying = html.partition('id="BUY"')[2].partition("</section>")[0]

    assert all(words in buying for words in ("ACHETER nombre", "ACHETER 4 PROVISIONS", "Au cœur de l’hiver"))
    for verb in *(verb.name for verb in find_ruleset("empires").verbs), "SAY", "CANCEL", "READY", "HELP", "RESIGN":
        assert html.count(f'id="{verb}"') == 1


@pytest.mark.parametrize("query", ["pénurie", "PENURIE", " Pe\u0301nuries ! ", "pénu", "empires.subsistence.shortage"])
def test_search_ignores_case_and_accents_and_puts_titles_first(query):
    assert hits(query, "fr")[0] == "/rules/empires/month/#empires.subsistence.shortage"


def test_search_finds_an_order_by_its_name_in_either_language():
    assert hits("eclairer") == ["/rules/empires/orders/#SCOUT"]


def test_search_wants_every_word_and_takes_in_borrowed_books():
    assert hits("dwarves asterisks", path="/rules/empires/") == ["/rules/warmachine/battles/#warmachine.rating.special"]


@pytest.mark.parametrize("query", ["zzz", "\0", "<script>", "(((", "x" * 5000])
def test_a_search_that_finds_nothing_says_so(query):
    html = page("/rules/", q=query)

    assert "No rule or order mentions" in html
    assert "<script>" not in html
