import json
import re
from pathlib import Path

import msgspec
import pytest

from rules.kernel.languages import speaking
from rules.kernel.tomlfiles import BadKey
from rules.warmachine.account import account
from rules.warmachine.calculator import answer, parse_battle, read_battle
from scripts.manual import ROOT

CASES = Path(__file__).parent / "cases"


def file(top="", a="", b=""):
    return f"{top}\n[a]\nsize = 100\n{a}\n[b]\nsize = 100\n{b}\n"


@pytest.mark.rule("warmachine.calculator.output", "warmachine.calculator.odds")
@pytest.mark.parametrize("case", sorted(CASES.glob("*.toml")), ids=lambda case: case.stem)
def test_a_worked_battle_comes_out_as_it_was_worked(case):
    assert msgspec.to_builtins(answer(read_battle(case))) == json.loads(case.with_suffix(".json").read_text())


@pytest.mark.rule("warmachine.force.size")
def test_an_army_has_twenty_heads_or_more():
    assert parse_battle(file().replace("100", "20")).battle.a.size == 20
    with pytest.raises(BadKey, match=r"a\.size: Use 20 or more"):
        parse_battle(file().replace("100", "19"))


@pytest.mark.rule("warmachine.calculator.input")
@pytest.mark.parametrize(
    ("text", "key", "cause"),
    [
        ("", "a", "under the line [a]"),
        ("a = 3", "a", "under the line [a]"),
        ("[a]\nsize = 20", "b", "under the line [b]"),
        ("[a]\nbfr = 20", "a.size", "number of heads"),
        ("[a]\nsise = 20", "a.sise", "Did you mean size?"),
        ("[a", "", "not valid TOML"),
        (file("roll = [1, 2]"), "roll", "Did you mean rolls?"),
        (file('tactic = "hold"'), "tactic", "no such key"),
        (file("rolls = [0, 2]"), "rolls", "from 1 to 100"),
        (file("rolls = [1, 101]"), "rolls", "from 1 to 100"),
        (file("rolls = [1]"), "rolls", "two rolls"),
        (file("siege_weeks = -1"), "siege_weeks", "0 or more"),
        (file(b="rolls = [1, 2]"), "b.rolls", "top of the file"),
        (file(a="bfr = 50\nweeks = 0"), "a.weeks", "not both"),
        (file(a="bfr = 50.5"), "a.bfr", "whole number"),
        (file(a="bfr = true"), "a.bfr", "whole number"),
        (file(a="bfr = -1"), "a.bfr", "0 or more"),
        (file(a="deus = 101"), "a.deus", "100 or less"),
        (file(a="deus = -101"), "a.deus", "-100 or more"),
        (file(a="mounted = 101"), "a.mounted", "only 100"),
        (file(b="officers = 101"), "b.officers", "only 100"),
        (file(a="troop_level = nan"), "a.troop_level", "0 or more"),
        (file(a="troop_level = inf"), "a.troop_level", "or less"),
        (file(a='troop_level = "1,5"'), "a.troop_level", "1.5"),
        (file(a="mercy = 1"), "a.mercy", "true or false"),
        (file(a='weapons = "fine"'), "a.weapons", '"good" or "excellent"'),
        (file(a='fatigue = "X"'), "a.fatigue", '"S" or "E"'),
        (file(a='flags = "home"'), "a.flags", "a list"),
        (file(a='flags = ["hme"]'), "a.flags", 'Did you mean "home"?'),
        (file(a='flags = ["home", "home"]'), "a.flags", "more than once"),
        (file(a='flags = ["defile"]'), "a.flags", "for the defender"),
        (file(a='flags = ["favourable", "unfavourable"]'), "a.flags", "exclude"),
        (file(a='flags = ["immune", "partly_immune"]'), "a.flags", "exclude"),
        (file(a='flags = ["spy", "misled"]'), "a.flags", "exclude"),
        (file(a='flags = ["recon", "partial_recon"]'), "a.flags", "exclude"),
        (file(a='flags = ["ambush", "camp"]'), "a.flags", "exclude"),
        (file(a='flags = ["leader_feat", "leader_fails"]'), "a.flags", "exclude"),
        (file(a='flags = ["officer_feat", "officer_fails"]'), "a.flags", "exclude"),
        (file(a='tactic = "Attack"'), "a.tactic", 'Did you mean "attack"?'),
        (file(a='tactic = "hold"'), "b.tactic", "both sides or to neither"),
        (file("siege_weeks = 0", 'tactic = "hold"', 'tactic = "withdraw"'), "b.tactic", "cannot withdraw"),
    ],
)
def test_a_bad_file_is_refused_with_its_key_and_cause(text, key, cause):
    with pytest.raises(BadKey) as refusal:
        parse_battle(text)

    assert refusal.value.key == key
    assert cause in refusal.value.cause


@pytest.mark.rule("warmachine.calculator.input")
def test_three_keys_may_be_negative():
    army = parse_battle(file(a="leader_bonus = -2\narmour_class = -1\ndeus = -100")).battle.a

    assert (army.bfr, army.deus) == (8, -100)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_a_word_processor_reads_like_a_clean_one(tmp_path, encoding):
    path = tmp_path / "ford.toml"
    path.write_bytes(file(a="flags = [“home”]").replace("\n", "\r\n").encode(encoding))

    assert read_battle(path) == parse_battle(file(a='flags = ["home"]'))


@pytest.mark.parametrize(
    ("case", "language", "sentence"),
    [
        ("full-rating", "en", "+14    leadership"),
        ("draw", "en", "The battle is a draw."),
        ("no-battle", "en", "there is no battle."),
        ("mercy-in-rout", "en", "It is routed, and returns in 1D12 months. It is exhausted."),
        ("odds-two-to-one", "en", "A wins 49.5% of the time. Its losses average 97.6."),
        ("siege-third-week", "fr", "après 3 semaines de siège"),
    ],
)
def test_the_working_tells_what_happened(case, language, sentence):
    with speaking(language):
        assert sentence in account(read_battle(CASES / f"{case}.toml"))


def test_the_manuals_example_prints_what_the_manual_shows():
    example, shown, *_ = re.findall(
        r"```(?:toml|text)\n(.*?)\n```", (ROOT / "docs/games/warmachine/calculator.md").read_text("utf-8"), re.S
    )

    assert account(parse_battle(example)) == shown


def test_the_command_answers_without_creating_anything(never_run):
    assert never_run.json("battle", CASES / "draw.toml") == json.loads((CASES / "draw.json").read_text())
    assert "La bataille est indécise." in never_run.run("battle", CASES / "draw.toml", "--language", "fr")
    assert not never_run.home.exists()


def test_the_command_refuses_a_bad_file_in_one_line(never_run):
    (never_run.folder / "ford.toml").write_text(file(b="deus = 200"))

    assert never_run.attempt("battle", "ford.toml", "--json") == (1, "", "ford.toml: b.deus: Use 100 or less.\n")
