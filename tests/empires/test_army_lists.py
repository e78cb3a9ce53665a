from functools import cache

import pytest

from rules.empires import EMPIRES
from rules.empires.scenario import Scenario
from rules.kernel.csvfiles import BadFile, read_number, text_of
from rules.kernel.game import Game
from rules.kernel.musters import try_list
from rules.kernel.seats import lay_seats

CLEAN = "Category,Name,Points,Models\nCharacter,Éloïse,150,\nCore,Spears,1200,60\n"
ORDERS = ['RECRUIT CHARACTER "Éloïse" 150', 'RECRUIT CORE "Spears" 1200 60 MODELS']


@cache
def mustering():
    game = Game(EMPIRES, b"lists")
    game.start(Scenario(setup="orders"), lay_seats([], 2))
    return game.desk("S1")


def tried(text, sheet=()):
    raw = text if isinstance(text, bytes) else text.encode()
    return try_list(EMPIRES.army_lists, mustering(), sheet, text_of(raw))


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace(",", ";").replace("1200", "1200,0").encode("cp1252"),
        CLEAN.replace("\n", "\r"),
        "sep=|\n" + CLEAN.replace(",", "|"),
        CLEAN.replace("1200", '"1,200"'),
        "Armée, 31;;\n;;\nFIGURINES;cout (pts);Nom;catégorie\n;150 pts;Éloïse;héros\n60;1\u202f200;Spears;Base\n",
        'Notes,Unit,Type,Cost,Qty\n"old,\nbold",Éloïse,Lord,150,1\n,Spears,core,1200,60\n,Total,,1350,61\n,,,1350,\n',
        "Unit,Qty,Points,Total\nCharacters\nÉloïse,1,150,150\nCore (25%+)\nSpears,60,20,1200\nCore subtotal,,,1200\n",
        "Name,Type,Models,Pts/model\nÉloïse,hero,1,150\nSpears,core,60,20\n",
        "My army\nÉloïse;Character;150\nSpears;Core;60;1200\n",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(saved):
    muster = tried(saved)
    assert (muster.sheet, muster.refused) == (ORDERS, 0)
    assert (muster.budget.spent, muster.budget.most) == (1350, 4000)


@pytest.mark.parametrize(
    ("text", "number"),
    [("1.200", 1200), ("1 200,00", 1200), ("1,200.0", 1200), ("x2", 2), ("4,5", 4.5), ("0,500", 0.5), ("1e9", None)],
)
def test_numbers(text, number):
    assert read_number(text) == number


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Core,Bows,lots,10", "“lots” is not a number"),
        ("Core,Bows,-100,10", "“-100” is not a number"),
        ("Core,Bows,100.5,10", "whole number"),
        ("Core,Bows,1,200,10", "The comma in “1,200”"),
        ("Monster,Troll,100,3", "“Monster” is not a category"),
        ("Core,Bows,,10", "how many points"),
        ("Rare,Dragon,3000,1", "Points needed: 3000. Points left: 2650."),
        ("Core,Bows,999999999,10", "is not between"),
    ],
)
def test_a_bad_row_is_told_by_its_line_and_spoils_no_other(row, cause):
    muster = tried(CLEAN.replace("Spears", '"Spears\n"') + "\n" + row)
    [refused] = [each for each in muster.rows if each.is_refused]
    assert refused.line == 6
    assert cause in refused.problems[0].cause
    assert muster.sheet == ORDERS


def test_of_two_rows_alike_the_one_that_does_not_fit_is_refused():
    muster = tried("Category,Points,Level\nCharacter,100,3\nCharacter,100,3")
    assert [row.is_refused for row in muster.rows] == [False, True]


def test_a_quantity_beside_models_repeats_the_unit():
    assert tried("Type,Qty,Models,Points\nCore,2,20,200").sheet == ["RECRUIT CORE 200 20 MODELS"] * 2


def test_a_list_replaces_the_last_one_and_keeps_other_orders():
    capital = f"CAPITAL {mustering().view.founding.sites[0]}"
    muster = tried(CLEAN, ['RECRUIT RARE "Giant" 200 1 MODELS', capital])
    assert (muster.sheet, muster.replaced) == ([capital, *ORDERS], 1)
    assert tried(CLEAN, muster.sheet).is_unchanged


def test_a_name_stays_a_name():
    muster = tried('Category,Name,Points\nCharacter,"Al ""Red"" 900 #1\nCLEAR",100')
    assert muster.sheet == ["RECRUIT CHARACTER \"Al 'Red' 900 #1 CLEAR\" 100"]


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"PK\x03\x04\x14", "then CSV"),
        (b"\x89PNG\0", "not text"),
        (b"", "no unit"),
        (b'Name,Points\n"Bows,100\nSpears,200', "Line 2: a quote"),
        (b"a,1\n" * 501, "at most 500 rows"),
        (b"Type,Points,Qty\n" + b"Machine,1,100\n" * 3, "at most 200 units"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(raw, cause):
    with pytest.raises(BadFile, match=cause):
        tried(raw)
