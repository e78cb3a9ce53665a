import msgspec
import pytest

from rules.kernel.events import Event
from rules.kernel.languages import lazy
from rules.kernel.overrides import Caution, Overrides, Refusal, override
from rules.kernel.parser import Parser
from rules.kernel.verbs import Number, Param, Word

VERBS = [override(Word(name), lazy(""), ((Param("n", Number()),),)) for name in ("PAY", "PROMOTE")]


class Purse(msgspec.Struct):
    coins: int = 10
    heirs: dict[str, int] = {}


class Paid(Event, frozen=True, kw_only=True, tag="test.paid"):
    coins: int

    def apply(self, state):
        state.coins -= self.coins


class Promoted(Event, frozen=True, kw_only=True, tag="test.promoted"):
    def apply(self, state):
        state.heirs = dict(reversed(state.heirs.items()))


class Counted(Event, frozen=True, kw_only=True, tag="test.counted"):
    before: int
    after: int


def pay(state, order):
    yield Paid(coins=order.number("n"))
    if state.coins == 1:
        raise Refusal("One coin is unlucky.", "Pay it too.")
    if state.coins == 0:
        yield Caution("The purse is empty.", "Fill it.")


OVERRIDES = Overrides(
    {"PAY": pay, "PROMOTE": lambda state, order: iter([Promoted()])},
    aftermath=lambda before, after: [Counted(before=before.coins, after=after.coins)],
    faults=lambda state: ["It is in debt."] if state.coins < 0 else [],
)


def tried(line, state):
    order, before = Parser(VERBS).stored(line), msgspec.json.encode(state)
    remarks = [(each.severity, each.cause, each.fix) for each in OVERRIDES.check(state, [order])]
    events = list(OVERRIDES.react(state, "referee", order))
    assert msgspec.json.encode(state) == before
    return remarks, events


def test_a_caution_warns_and_the_deed_goes_ahead_with_its_aftermath():
    remarks, events = tried("PAY 10", Purse())

    assert remarks == [("warning", "The purse is empty.", "Fill it.")]
    assert events == [Paid(coins=10), Counted(before=10, after=0)]


@pytest.mark.parametrize(
    ("line", "cause", "fix"),
    [
        ("PAY 9", "One coin is unlucky.", "Pay it too."),
        ("PAY 0", "This would change nothing.", ""),
        ("PAY 11", "The rules do not allow what would follow. It is in debt.", ""),
    ],
)
def test_a_refused_deed_gives_no_event(line, cause, fix):
    assert tried(line, Purse()) == ([("error", cause, fix)], [])


def test_a_fault_that_was_there_before_refuses_nothing():
    assert tried("PAY 1", Purse(coins=-1)) == ([], [Paid(coins=1), Counted(before=-1, after=-2)])


def test_putting_a_dict_in_another_order_is_a_change():
    assert tried("PROMOTE 1", Purse(heirs={"elder": 1, "younger": 1}))[1][0] == Promoted()
