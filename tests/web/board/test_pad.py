from dataclasses import replace

import pytest

from campaign.web.board import cards
from campaign.web.board.pad import LABEL, THING, WORD, Pad, Refused, Tap, sort_of
from rules.empires.referee import OVERRIDES
from rules.empires.verbs import VERBS
from rules.kernel.parser import Parser
from rules.kernel.scene import Area, Ground, Patch, Ruler, Scene, Symbol, Token
from rules.kernel.shortcuts import Shortcut
from rules.kernel.verbs import POINT, Named, Param, Thing, Verb, Word

BY_NAME = {verb.name: verb for verb in VERBS}
THINGS = {
    "hex": {"0101": Named("Velmar"), "0102": Named()},
    "force": {"F1": Named("Iron Guard"), "F2": Named()},
    "fleet": {"V1": Named()},
    "seat": {"S2": Named("Blue")},
}
SCENE = Scene(
    "Two hexes",
    areas=tuple(Area(id, (), (0, 0), Ground("grass", "#00ff00")) for id in THINGS["hex"]),
    tokens=tuple(
        Token(id, Symbol("flag", ()), (0, 0), area) for id, area in [("F1", "0101"), ("F2", "0101"), ("V1", "0102")]
    ),
)
PAD = Pad(VERBS, THINGS, SCENE)
OWN = Thing("force", r"F\d", lambda: "unit", str, is_own=True)


def asked(verb, subject, *answers, pad=PAD):
    drafts = pad.begin(BY_NAME.get(verb, verb), subject)
    for answer in answers:
        drafts = pad.answer(drafts, pad.answer_for(drafts, answer) if isinstance(answer, Tap) else answer)
    return cards.question(pad, drafts)


@pytest.mark.parametrize(("verb", "line"), [(v, line) for v in (*VERBS, *OVERRIDES) for line in v.examples])
def test_every_example_can_be_given_from_what_the_card_offers(verb, line):
    order = Parser([verb]).stored(line)
    things = {kind: dict(known) for kind, known in THINGS.items()}
    for _param, kind, value in order.parts:
        if isinstance(kind, Thing):
            things.setdefault(kind.kind, {})[value] = Named()
    pad = Pad([verb], things, Scene("Nowhere"))

    drafts, last = pad.begin(verb, ""), None
    for param, kind, value in order.parts:
        if any(given is param and not param.many for given, _kind, _value in drafts[0].parts):
            continue  # the only keyword that could follow
        label = [f"{LABEL}:{param.name}"] if param.label and param is not last else []
        for answer in (*label, f"{sort_of(param, kind)}:{value}"):
            offered = cards.question(pad, drafts)
            assert answer in offered.chips | offered.options or answer.split(":")[0] in offered.fields
            drafts, last = pad.answer(drafts, answer), param

    assert cards.question(pad, drafts).line == line


def test_a_piece_is_offered_the_orders_that_take_it_with_the_usual_ones_first():
    names = [verb.name for verb in PAD.verbs_about("V1")]

    assert names[:2] == ["MOVE", "DEPLOY"]
    assert set(names[2:]) == {"HALT", "NAME", "EMBARK", "TRANSFER"}


def test_an_order_that_needs_what_the_seat_lacks_is_not_offered():
    landlocked = replace(PAD, things={**THINGS, "fleet": {}})

    assert BY_NAME["EMBARK"] in PAD.verbs_about("F1")
    assert BY_NAME["EMBARK"] not in landlocked.verbs_about("F1")


def test_a_place_starts_its_own_orders_and_not_those_of_a_piece_sent_there():
    names = {verb.name for verb in PAD.verbs_about("0101")}

    assert {"BUILD", "PLOT", "CAST", "EMBASSY", "GIVE"} <= names
    assert not names & {"MOVE", "SCOUT", "DEPLOY", "TRANSFER"}


@pytest.mark.parametrize(
    ("verb", "subject", "answers", "line"),
    [
        ("MOVE", "F1", [Tap("V1", "0102")], "MOVE F1 0102"),
        ("MOVE", "F1", [Tap(area="0102"), f"{WORD}:N", f"{LABEL}:under", "under:1 200"], "MOVE F1 0102 N UNDER 1200"),
        ("MOVE", "F2", [f"{THING}: velmar"], "MOVE F2 0101"),
        ("EMBARK", "F1", [Tap(area="0102")], "EMBARK F1 V1"),
        ("EMBARK", "V1", [Tap("F2", "0101")], "EMBARK F2 V1"),
        ("CAST", "0102", [f"{WORD}:MIRE"], "CAST MIRE 0102"),
        ("GIVE", "F1", [f"{THING}:S2", "count:2"], "GIVE S2 2 PROVISIONS F1"),
        ("NAME", "F1", ["name:  1st « Foot »\0\nHALT F2"], 'NAME F1 "1st Foot HALT F2"'),
    ],
)
def test_answers_make_the_canonical_line(verb, subject, answers, line):
    assert asked(verb, subject, *answers).line == line


def test_an_order_is_not_whole_while_a_label_waits_for_its_value():
    question = asked("MOVE", "F1", f"{WORD}:N", f"{LABEL}:else")

    assert (question.line, question.so_far, question.takes_taps) == ("", "MOVE F1 N ELSE", True)


@pytest.mark.parametrize(
    ("verb", "subject", "answer", "cause"),
    [
        ("BUY", "", "count:1000", "1000 is not between 0 and 999"),
        ("BUY", "", "count:" + "9" * 5000, "does not fit"),
        ("MOVE", "F1", f"{THING}:9999", "Hex 9999 is not on the map"),
        ("MOVE", "F1", f"{LABEL}:under", "does not fit"),
        ("NAME", "F1", "name:" + "x" * 41, "at most 40"),
        ("EMBARK", "V1", Tap(area="0101"), "does not fit"),  # two forces stand there
    ],
)
def test_an_answer_that_will_not_do_is_refused_with_its_cause(verb, subject, answer, cause):
    with pytest.raises(Refused, match=cause):
        asked(verb, subject, answer)


def test_a_tap_on_an_open_table_gives_a_point_as_orders_measure_it():
    point = Thing("point", r"\d+,\d+", lambda: "point", str)
    walk = Verb(Word("WALK"), ((Param("who", OWN), Param("way", point, many=True)),), str)
    # Five centimetres to a unit, counted from the foot of a table 24 units deep.
    table = Pad([walk], THINGS, replace(SCENE, areas=(), ruler=Ruler("point", (0, 24), (0.2, -0.2))))

    assert asked(walk, "F1", Tap(point=(2, 20)), Tap(point=(3.04, 0)), pad=table).line == "WALK F1 10,20 15,120"


def test_shortcuts_take_the_place_of_the_bare_verbs_until_they_are_given():
    offered = [Shortcut("MOVE F1 0102", area="0102"), Shortcut("HALT F1", "Stand still")]
    pad = replace(PAD, shortcuts=lambda _sheet, subject: offered if subject == "F1" else [])

    [fresh] = cards.menus(pad, Tap("F1", "0101"), [])
    [halted] = cards.menus(pad, Tap("F1", "0101"), [Parser(VERBS).stored("HALT F1")])

    assert (fresh.places, fresh.buttons, fresh.usual) == ({"0102": "MOVE F1 0102"}, offered[1:], [])
    assert BY_NAME["MOVE"] in fresh.others
    assert (halted.buttons, [order.value for order in halted.orders]) == ([], ["HALT F1"])


def open_table(offered=()):
    walk = Verb(Word("WALK"), ((Param("who", OWN), Param("to", POINT)),), str, slot=("act", "who"), repeats=True)
    dig = Verb(Word("DIG"), ((Param("at", POINT),),), str)
    wood = Patch(((0, 0), (4, 0), (0, 4)), Ground("wood", "#008800"), title="Wood")
    scene = Scene("Table", ruler=Ruler("point", (0, 0), (0.2, 0.2)), patches=(wood,))
    return Pad([walk, dig], THINGS, scene, shortcuts=lambda _sheet, subject: offered if subject == "F1" else None)


def test_a_point_of_an_open_table_has_a_menu_and_its_terrain():
    pad, inside, outside = open_table(), Tap(area="table", point=(1, 2)), Tap(area="table", point=(3, 3))

    [menu] = cards.menus(pad, inside, [])

    assert (menu.subject, [verb.name for verb in menu.usual]) == ("5,10", ["DIG"])
    assert (pad.terrain_at(inside), pad.terrain_at(outside)) == (["Wood"], [])


def test_a_shortcut_may_take_any_point_or_a_token_and_one_that_repeats_stays_on_offer():
    anywhere, again = Shortcut("WALK F1 {point}", "Tap the table."), Shortcut("WALK F1 5,5", "Follow", token="F2")
    pad = open_table([anywhere, again])

    [menu] = cards.menus(pad, Tap("F1", point=(1, 1)), [Parser(pad.verbs).stored("WALK F1 5,5")])

    assert (menu.anywhere, menu.buttons, menu.places) == (anywhere, [again], {"F2": "WALK F1 5,5"})
