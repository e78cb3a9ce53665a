from tests.workers import lot_of

SUITE = "tests/conformance/test_rulesets.py"


def test_the_conformance_suite_is_shared_out_by_scenario_whatever_the_seed():
    tests = "test_a[tactics]", "test_b[tactics-1]", "test_a[tactics-straits]", "test_b[tactics-straits-2]", "test_c"

    assert [lot_of(f"{SUITE}::{test}").removeprefix(SUITE) for test in tests] == [
        *[" tactics"] * 2,
        *[" tactics-straits"] * 2,
        "",
    ]


def test_any_other_file_stays_whole():
    assert lot_of("tests/web/test_room.py::test_a[en]") == lot_of("tests/web/test_room.py::test_b[fr]")
