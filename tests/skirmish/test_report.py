from rules.kernel.languages import speaking
from rules.kernel.report import Lines
from tests.skirmish.tabletop import Tabletop

WOOD = "area wood cover 40,55 60,55 60,70 40,70"


def test_both_sides_can_follow_two_volleys_in_one_entry():
    table = Tabletop("RIFLES 50,45", "SMG 50,58", WOOD, light="night")
    table.play("FIRE U1 X1", "FIRE U1 X1", dice=[5, 4, 1, 6, 2, 3, 3, 5, 1, 2])

    [own] = table.items("Your last turn")
    fire, toll = table.items("Red's turn", "S2")

    # Rifles need 4 against cover, and one more at night.
    assert own.details == fire.details == ("Needed 5+ (cover, night -1), rolled 5† 4 1 6† 2 / 3 3 5† 1 2",)
    assert (own.text, own.badge, own.tone) == ("U1 Rifles fired at X1 SMGs (rifle).", "3 killed", "good")
    assert (fire.tone, toll.text) == ("bad", "U1 SMGs lost 3 figures, and has 2 left.")
    assert table.report("S2").headline == "Your move. U1 SMGs lost 3 figures"


def test_a_blast_gives_its_size_and_a_roll_for_each_figure_under_it():
    table = Tabletop("TANK 50,40", "MG 50,60").play("FIRE U1 X2 CANNON", dice=[2, 1, 6])

    [blast] = table.items("Your last turn")

    assert blast.text == "U1 Tank fired at X2 Machine gunners (cannon, 6 cm blast)."
    assert blast.details == ("Needed 2+, rolled 2† 1 6†",)


def test_an_unseen_attacker_is_only_a_direction():
    table = Tabletop("SNIPER 50,10", "RIFLES 50,60", "area wood cover 40,5 60,5 60,15 40,15")

    fire = table.play("FIRE U1 X2", dice=[1]).items("Red's turn", "S2")[0]

    assert (fire.text, fire.details) == ("U1 Rifles came under fire from the south.", ("Rolled 1",))


def test_close_combat_is_told_blow_by_blow():
    table = Tabletop("SNIPER 50,48", "HMG 50,53 PISTOL").play("MELEE U1 X2", dice=[3, 2])

    melee = table.items("Your last turn")[0]

    assert melee.text == "U1 Sniper (knife) assaulted X2 HMG (pistol)."
    assert melee.details == ("X2 needed 4+, rolled 3 · U1 needed 2+, rolled 2†",)
    assert melee.badge == "U1 killed 1, lost 0"


def test_passengers_roll_to_escape_a_wreck():
    table = Tabletop("JEEP 50,45; MG 50,41", "HMG 50,60").play("LOAD U2 U1")

    told = table.play("FIRE U1 X3", dice=[4, 4, 3, 6]).items("Blue's turn")

    assert [item.details for item in told if item.details] == [
        ("Needed 4+, rolled 4†",),
        ("Needed 4+ to live, rolled 4 3† 6",),
    ]
    assert "U1 Jeep destroyed" in [item.title for item in told]


def test_units_and_contacts_are_listed_as_the_weather_leaves_them():
    table = Tabletop("TANK 50,40; TRUCK 70,40", "MG 50,60", "objective 50,65", weather="snow", light="night")

    assert table.rows("Your units")[:2] == [
        ("U1 Tank", "50,40", "2×15", "7-21, 1-16"),
        ("U2 Truck", "70,40", "2×20", "-"),
    ]
    assert table.rows("The enemy") == [("X1 Machine gunners ×3", "50,60", "U1, 20 cm", "1-6")]
    assert table.rows("Objectives") == [("50,65", "U3, 81 cm", "the enemy's")]


def test_only_orders_that_went_wrong_are_listed_and_each_once():
    table = Tabletop("RIFLES 50,10", "MG 50,90").play("MOVE U1 50,15", "FIRE U1 X2", "FIRE U1 X2")

    assert [item.order for item in table.items("Orders that did not go as written")] == ["FIRE U1 X2"]


def test_the_sample_force_is_taken_whole_in_either_language():
    table = Tabletop(terrain="area lake impassable 40,15 60,15 60,35 40,35")
    with speaking("fr"):
        [lines] = [block.lines for block in table.blocks("Choisissez vos forces") if isinstance(block, Lines)]

    amendment = table.game.desk("S1").amend([], lines)

    assert lines[0].startswith("ACHETER CHEF ")
    assert len(amendment.sheet) == len(lines) > 5
    assert [problem for problem in amendment.problems if problem.severity != "note"] == []


def test_the_last_report_adds_up_the_score():
    table = Tabletop("HMG 50,45", "SNIPER 50,70; TANK 90,90", "objective 50,40", rounds=1)

    report = table.play("FIRE U1 X2", dice=[1]).play().report()

    assert report.headline == "You have won"
    assert [row[1:] for row in report.gazette[-1].rows] == [(30, 0), (0, 0), (50, 0), (80, 0)]


def test_a_line_whose_target_has_just_fallen_is_no_mishap():
    table = Tabletop("SNIPER 50,40", "HMG 50,60").play("FIRE U1 X2", "FIRE U1 X2", dice=[6])

    [note] = table.items("Orders that did not go as written")

    assert (note.text, note.tone) == ("Ran out of targets, or had none: U1.", "quiet")


def test_terrains_that_do_the_same_share_a_row():
    terrain = f"{WOOD}\narea wall cover 10,20 20,20 20,22\narea lake impassable 70,20 80,20 80,30"

    assert Tabletop(terrain=terrain).rows("The ground") == [("Wall, Wood", "cover"), ("Water", "impassable")]
