import pytest

from rules.kernel.scenarios import ScenarioError, read_scenario

TEXT = 'ruleset = "empires"\r\ntitle = "Été"\r\nyears = 2\r\n'


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("cp1252"),
        TEXT.replace('"Été"', "“Été”").encode(),
    ],
)
def test_a_scenario_reads_the_same_however_it_was_saved(tmp_path, saved):
    (tmp_path / "club.toml").write_bytes(saved)

    scenario = read_scenario(tmp_path / "club.toml").scenario

    assert (scenario.title, scenario.years) == ("Été", 2)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("years = 2", "ruleset: .* must name its game"),
        ('ruleset = "chess"', "Line 1: ruleset: No ruleset “chess”"),
        ('ruleset = "empires"\ntitle = 1805', "Line 2: title: Put the text between double quotes"),
        ('ruleset = "empires"\nmap.columns = "ten"', "Line 2: map.columns: Use a whole number"),
        pytest.param("years = " + "9" * 5000, "This is not valid TOML", id="endless number"),
        pytest.param("years = " + "[" * 5000, "This is not valid TOML", id="endless nesting"),
        (None, "The file cannot be read"),
    ],
)
def test_a_refusal_names_the_file(tmp_path, text, complaint):
    if text:
        (tmp_path / "club.toml").write_text(text)

    with pytest.raises(ScenarioError, match=f"club.toml: {complaint}"):
        read_scenario(tmp_path / "club.toml")
