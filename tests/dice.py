from rules.kernel.dice import Dice


class Scripted(Dice):
    """Dice that fall as a test says, one face at a time. A face left over, or one missing, fails the test.

    Rolls of the rules in `fixed` are not scripted: they get what `fixed[rule](subject, die)` gives, or real dice.
    """

    def __init__(self, faces, fixed=None):
        super().__init__(b"test", "test")
        self.script = list(faces)
        self.fixed = fixed or {}

    def _fall(self, die, rule, nth):
        if rule in self.fixed:
            return self.fixed[rule](self._subject, die) if self.fixed[rule] else super()._fall(die, rule, nth)
        assert len(self.script) >= die.count, f"no die was scripted for {rule} ({self._subject})"
        faces = tuple(self.script.pop(0) for _ in range(die.count))
        assert all(1 <= face <= die.sides for face in faces), f"{faces} cannot fall on {die} for {rule}"
        return faces

    def assert_spent(self):
        assert not self.script, f"{self.script} were never rolled"


def two(total, double=False):
    """Two faces that make a total, different unless only a double can."""
    first = total // 2 if double or total in (2, 12) else max(1, total - 6)
    return [first, total - first]
