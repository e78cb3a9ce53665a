"""What the last round left on the table: tracks, shots, blasts, the fallen and wrecks."""

from collections.abc import Iterator

from rules.boards.table import CM, towards
from rules.boards.table.points import OCTANTS
from rules.kernel.scene import Arrow, Token
from rules.skirmish.names import UNIT_NAMES
from rules.skirmish.scene import signs
from rules.skirmish.scene.table import TABLE, at, circle
from rules.skirmish.texts import _
from rules.skirmish.view import View

HINT = 9 * CM  # the length of the line that shows where an unseen attacker's fire came from


def arrows(view: View) -> Iterator[Arrow]:
    drawn: list[Arrow] = []
    for trace in view.traces:
        points, side = tuple(map(at, trace.points)), view.enemy if trace.kind == "fired_on" else view.viewer
        if trace.bearing:
            source = towards(trace.points[-1], 45 * OCTANTS.index(trace.bearing), HINT)
            drawn.append(Arrow("", (at(source), points[-1]), signs.UNSEEN_SHOT, side))
        elif len(points) > 1:
            pen = {"move": signs.TRAIL, "melee": signs.CHARGE}.get(trace.kind, signs.SHOT)
            drawn.append(Arrow("", points, pen, side))
        if trace.blast:
            drawn.append(Arrow("", circle(trace.points[-1], trace.blast // 2), signs.BLAST))
    yield from dict.fromkeys(drawn)


def remains(view: View) -> Iterator[Token]:
    for wreck in view.wrecks:
        side = view.viewer if wreck.is_own else view.enemy
        title = _("Wreck: {type} ({side})", type=UNIT_NAMES[wreck.type](), side=view.sides[side].name)
        yield Token("", signs.WRECK, at(wreck.at), TABLE, side, title=title, bearing=wreck.facing)
    hulls = {wreck.at for wreck in view.wrecks}
    for trace in view.traces:
        loser = {"fire": view.enemy, "fired_on": view.viewer}.get(trace.kind)
        yield from (Token("", signs.FALLEN, at(point), TABLE, loser) for point in trace.dead if point not in hulls)
