"""A small order language with every feature that the kernel offers."""

from rules.kernel.ruleset import Remark
from rules.kernel.sheets import Desk
from rules.kernel.verbs import SEAT, Choice, Name, Named, Number, Param, Thing, Verb, Word

UNIT = Thing("unit", r"U\d+", lambda: "unit", "You have no unit {id}.".format, is_own=True)
HEX = Thing("hex", r"\d{4}", lambda: "hex", "No hex {id}.".format)
WAY = Choice(Word("N", "N", "NORTH"), Word("NW", "NO", "NORTHWEST", "NORDOUEST"))


def verb(en, fr, *params, **more):
    return Verb(Word(en, fr), (params,), lambda: "Help.", **more)


VERBS = [
    verb(
        "MOVE",
        "MARCHER",
        Param("unit", UNIT),
        Param("route", HEX, WAY, many=True),
        Param("under", Number(1, 2000), label=Word("UNDER", "SOUS")),
        Param("break", Choice(Word("BREAK", "ROMPRE")), flag=True),
        slot=("march", "unit"),
        routine=True,
    ),
    verb("HALT", "HALTE", Param("unit", UNIT, each=True), slot=("march", "unit")),
    verb("SCOUT", "ÉCLAIRER", Param("unit", UNIT), Param("hex", HEX), slot=("scouts", "unit")),
    verb("FIRE", "TIRER", Param("unit", UNIT), Param("hex", HEX), slot=("action", "unit"), repeats=True),
    verb("NAME", "NOMMER", Param("unit", UNIT), Param("name", Name(longest=20)), slot=("name", "unit")),
    verb("GIVE", "DONNER", Param("to", SEAT), Param("count", Number())),
    Verb(Word("POWER", "POUVOIR", "FULL STEAM AHEAD"), ((),), lambda: "Help."),
    verb("BUILD", "BÂTIR", Param("hex", HEX), when=("winter",)),
    verb("CONCEDE", "CONCÉDER", Param("hex", HEX), at_once=True),
]
THINGS = {
    "unit": {"U1": Named("Old Guard", "at 0101"), "U2": Named(), "U12": Named()},
    "hex": {
        "0101": Named("Twin"),
        "0102": Named("Twin"),
        "0405": Named("Saint-Éloi"),
        "0506": Named(),
        "0666": Named(),
    },
    "seat": {"S1": Named("Red"), "S2": Named("Jean Éric")},
}


class Language:
    verbs = VERBS
    step_names = {"winter": lambda: "in winter"}

    def things(self, view):
        return THINGS

    def template(self, view):
        return None

    def check(self, view, sheet):
        return [Remark(order, "error", "Cursed ground.") for order in sheet if "0666" in order.line]


def desk():
    return Desk(Language(), None, "month")
