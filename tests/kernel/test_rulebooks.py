import re
from collections import Counter

import pytest

from rules.kernel.languages import LANGUAGES
from rules.kernel.parser import Parser
from rules.kernel.rulebooks import RULE_ID, books_of, read_book
from rules.kernel.scenarios import find_ruleset, ruleset_names

GAMES = [find_ruleset(name) for name in ruleset_names()]
TWINS = {
    f"{english.name}/{page.name}": (page, twin)
    for game in GAMES
    for english, french in zip(books_of(game, "en"), books_of(game, "fr"), strict=True)
    for page, twin in zip(english.pages, french.pages, strict=True)
}
each_chapter = pytest.mark.parametrize(("english", "french"), TWINS.values(), ids=TWINS)


def numbers(text):
    text = re.sub(r"(?<=\d)[,\xa0](?=\d{3}\b)", "", text)
    return Counter(number.replace(",", ".") for number in re.findall(r"(?<!\w)[-+]?\d+(?:[.,D/-]\d+)*|\d+", text))


def cells(text):
    return [cell.strip() for line in text.splitlines() if line.startswith("|") for cell in line.split("|")]


def test_a_book_is_read_as_chapters_of_titled_rules(tmp_path):
    (tmp_path / "fr").mkdir()
    (tmp_path / "README.md").write_text("# Duel\n\nTwo play.\n\n> After Ann.\n\n1. [Blows](blows.md)\n")
    (tmp_path / "fr/README.md").write_text("# Le duel\n\n1. [Coups](blows.md)\n")
    (tmp_path / "blows.md").write_text(
        "# Blows\n\n## Cut and thrust\n\n`duel.cut`, `duel.thrust`\n\n<!-- note -->\n```\n# a comment\n```\n\n"
        "## Rest\n\n`duel.cut` tires.\n"
    )

    book = read_book("duel", tmp_path, "en")

    assert (book.front.title, book.front.passages[0].text, book.credit) == ("Duel", "Two play.", "After Ann.")
    assert [(part.title, part.rules, part.anchor, part.text) for part in book.chapters[0].passages[1:]] == [
        ("Cut and thrust", ("duel.cut", "duel.thrust"), "duel.cut", "```\n# a comment\n```"),
        ("Rest", (), "rest", "`duel.cut` tires."),
    ]
    assert [page.title for page in read_book("duel", tmp_path, "fr").pages] == ["Le duel", "Blows"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_every_rule_id_in_the_source_has_one_text(game, language):
    books = books_of(game, language)
    texts = Counter(
        id for book in books for page in book.pages for part in page.passages if part.text for id in part.rules
    )
    source = "".join(path.read_text("utf-8") for book in books for path in book.folder.parent.rglob("*.py"))
    # The tag of an event has two parts, and the id of a rule three.
    cited = {id for id in re.findall(rf'"({RULE_ID})"', source) if id.startswith(game.name) and id.count(".") > 1}

    assert cited
    assert cited - texts.keys() == set()
    assert [id for id, count in texts.items() if count > 1] == []


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_no_chapter_is_left_out_of_the_contents(game):
    for book in books_of(game, "en"):
        assert {page.path for page in book.pages} == set(book.folder.glob("*.md"))


@each_chapter
def test_the_french_has_the_same_rules_with_the_same_numbers(english, french):
    def outline(chapter):
        return [(part.level, part.rules, numbers(part.text)) for part in chapter.passages]

    assert french.path == english.path.parent / "fr" / english.path.name
    assert outline(french) == outline(english)


@each_chapter
def test_the_french_tables_agree_cell_by_cell(english, french):
    for part, twin in zip(english.passages, french.passages, strict=True):
        pairs = list(zip(cells(part.text), cells(twin.text), strict=True))

        assert [pair for pair in pairs if numbers(pair[0]) != numbers(pair[1])] == []
        if re.search(r"\| \dD\d+ \|", part.text):
            assert len(set(pairs)) == len(dict(pairs)) == len({mot for _word, mot in pairs}), part.title


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_a_book_gives_orders_in_its_own_language(game, language):
    parser = Parser(game.verbs)
    text = "".join(page.path.read_text("utf-8") for page in books_of(game, language)[0].pages)
    # An example that names a realm can only be read in a campaign.
    examples = re.findall(r'`([A-ZÀ-Ý]{3,} (?:"\w+"|[-A-ZÀ-Ý0-9 ])+)`', text)

    assert examples
    for line in examples:
        assert set(line.split()) <= set(parser.stored(line).written(language).split())
