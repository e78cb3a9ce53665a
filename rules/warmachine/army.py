"""An army as the War Machine sees it, with its class and its battle rating."""

from collections.abc import Collection

from msgspec import Struct

from rules.kernel.languages import one_of
from rules.kernel.tomlfiles import BadKey
from rules.kernel.words import nearest
from rules.warmachine.modifiers import EXCLUSIVE, FATIGUE, FLAGS
from rules.warmachine.tactics import TACTICS
from rules.warmachine.texts import _

# The least basic force rating of each class.
CLASSES = {
    "untrained": 0, "poor": 21, "below_average": 36, "fair": 56,
    "average": 71, "good": 81, "excellent": 101, "elite": 126,
}  # fmt: skip
# Each share of the army, in per cent, that a kind of troops reaches earns one bonus.
SHARES = {
    "mounted": (20, 50),
    "missile": (20,),
    "long_missile": (20,),
    "magical": (1, 20, 100),
    "casters": (5, 30),
    "flying": (1, 20),
}
FAST = 100


class Troops(Struct, frozen=True, kw_only=True):
    """All that describes an army but its basic force rating, which a file may give or leave to be worked out."""

    size: int
    mounted: int = 0
    missile: int = 0
    long_missile: int = 0
    magical: int = 0
    casters: int = 0
    flying: int = 0
    speed: int = 90
    flags: tuple[str, ...] = ()
    deus: int = 0
    morale_lost: int = 0
    fatigue: str = "N"
    tactic: str | None = None
    mercy: bool = False


class Army(Troops, frozen=True, kw_only=True):
    bfr: int

    def __post_init__(self) -> None:
        if self.size < 1:
            raise BadKey("size", _("An army cannot be empty."))
        require_known("fatigue", self.fatigue, FATIGUE)
        if self.tactic is not None:
            require_known("tactic", self.tactic, TACTICS)
        if self.flags:
            _check_flags(self.flags)

    @property
    def rank(self) -> int:
        """The class as a number: 0 for the untrained."""
        return sum(self.bfr >= least for least in CLASSES.values()) - 1

    @property
    def troop_class(self) -> str:
        return list(CLASSES)[self.rank]

    def bonuses(self) -> dict[str, int]:
        """What each kind of troops, and speed, adds to the basic force rating."""
        earned = {
            kind: sum(100 * heads >= share * self.size for share in shares)
            for kind, shares in SHARES.items()
            if (heads := getattr(self, kind))
        }
        earned["speed"] = int(self.speed >= FAST)
        return {kind: count * divide_up(self.bfr, 10) for kind, count in earned.items() if count}

    @property
    def br(self) -> int:
        return self.bfr + sum(self.bonuses().values())


def divide_up(amount: int, by: int) -> int:
    return -(-amount // by)


def require_known(key: str, word: str, known: Collection[str]) -> None:
    if word in known:
        return
    if near := nearest(word.lower(), known):
        raise BadKey(key, _('“{word}” is not known. Did you mean "{near}"?', word=word, near=near))
    raise BadKey(key, _("“{word}” is not known. Use {words}.", word=word, words=one_of(f'"{w}"' for w in known)))


def _check_flags(flags: tuple[str, ...]) -> None:
    for flag in flags:
        require_known("flags", flag, FLAGS)
        if flags.count(flag) > 1:
            raise BadKey("flags", _("“{flag}” is given more than once.", flag=flag))
    for group in EXCLUSIVE:
        if len(given := [flag for flag in flags if flag in group]) > 1:
            raise BadKey("flags", _("“{one}” and “{other}” exclude each other.", one=given[0], other=given[1]))
