import pytest

from rules.kernel.continuations import whole_lines
from rules.kernel.parser import Misread, Parser
from rules.kernel.verbs import POINT, Named, Param, Thing, Verb, Word

UNIT = Thing("unit", r"U\d+", lambda: "unit", lambda id: f"No {id}.", is_own=True)
MOVE = Verb(Word("MOVE", "BOUGER"), ((Param("unit", UNIT), Param("way", POINT, many=True)),), str, routine=True)
PARSER = Parser([MOVE], {"unit": {"U1": Named("Rifles")}})


@pytest.mark.parametrize(
    "point",
    [
        "40,25",
        "40, 25",
        "40 , 25.",
        "(40,25)",
        "[40; 25]",
        "40 25",
        "40/25",
        "40-25",
        "40x25",
        "40 x 25",
        "40×25",
        "x40 y25",
        "X=40, Y=25",
        "40 cm, 25 cm",
        "040,025",
        "40.0,25.0",
        "“40,25”",
        "« 40, 25 »",
        "４０，２５",
        "vers 40,25",
        "to point 40,25",
        "au point (40 ; 25) # la ferme",
    ],
)
def test_a_point_is_read_however_it_is_typed(point):
    [order] = PARSER.read(f"bouger u1 {point}")

    assert order.line == "MOVE U1 40,25"


@pytest.mark.parametrize("way", ["0,0 5,120", "0,0, 5,120", "(0, 0) puis (5, 120)", "0 0 5 120", "0x0 -> 5x120"])
def test_a_route_is_read_in_pairs_and_stored_so(way):
    [order] = PARSER.read(f"MOVE U1 {way}")

    assert order.all("way") == ["0,0", "5,120"]
    assert PARSER.stored(order.line).all("way") == ["0,0", "5,120"]


@pytest.mark.parametrize(
    ("way", "said"),
    [
        ("40", "“40” does not fit here"),
        ("4025", "“4025” does not fit here"),
        ("40,25 60", "“60” does not fit here"),
        ("40,-5", "40,-5 is off the table"),
        ("40.7,25.2", "two whole numbers and a comma"),
        ("40.25", "Did you mean MOVE U1 40,25?"),
        ("40.25 60.30", "two whole numbers and a comma"),
        ("y=25 x=40", "“y” does not fit here"),
    ],
)
def test_half_a_point_is_never_guessed_at(way, said):
    misread = PARSER.read(f"MOVE U1 {way}")

    assert isinstance(misread, Misread)
    assert said in f"{misread.cause} {misread.fix}"


def readings(*lines):
    return [line.reading for line in whole_lines(lines, PARSER.read, [MOVE])]


def test_a_route_that_the_mail_program_wrapped_is_one_order():
    [[order]] = readings("MOVE U1 40,25 60,", "30 70,35")

    assert order.line == "MOVE U1 40,25 60,30 70,35"


def test_a_faulty_end_of_a_wrapped_route_refuses_all_of_it():
    [reading] = readings("MOVE U1 40,25", "60,30 70")

    assert isinstance(reading, Misread)


@pytest.mark.parametrize(
    "below", ["06 12 34 56 78", "06.12.34.56.78", "+33 6 12 34 56 78", "555 123 4567", "25/12/2026"]
)
def test_a_telephone_number_or_a_date_under_a_move_is_no_route(below):
    [order], prose = readings("MOVE U1 40,25", below)

    assert (order.line, prose) == ("MOVE U1 40,25", None)
