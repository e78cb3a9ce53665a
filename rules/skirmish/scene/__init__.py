"""A viewer's table, with a sheet's orders on it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rules.kernel import heraldry
from rules.kernel.scene import Box, Key, Scene, Side, Token
from rules.kernel.verbs import Order
from rules.skirmish import words
from rules.skirmish.names import UNIT_NAMES
from rules.skirmish.rehearsal import Foreseen, Rehearsal
from rules.skirmish.scene import landscape, orders, pieces, signs, table, traces
from rules.skirmish.scene.badges import badge
from rules.skirmish.scene.tags import Piece, tags
from rules.skirmish.texts import _
from rules.skirmish.view import View


def scene(view: View, sheet: Sequence[Order]) -> Scene:
    sides = heraldry.sides({id: side.name for id, side in view.sides.items()}, view.viewer)
    rehearsal = Rehearsal(view) if (sheet or view.reserve) and view.is_to_play else None
    lines = rehearsal.play(sheet) if rehearsal else []
    return Scene(
        words.round_name(view),
        _subtitle(view, rehearsal),
        areas=(table.frame(view.table),),
        patches=tuple(table.patches(view, sides)),
        lines=tuple(table.lines(view)),
        tokens=(*table.markers(view.table), *traces.remains(view), *_forces(view, rehearsal, lines)),
        arrows=(*traces.arrows(view), *orders.arrows(view, lines)),
        sides=tuple(sides.values()),
        legend=tuple(_legend(sides)),
        ruler=table.RULER,
    )


def _subtitle(view: View, rehearsal: Rehearsal | None) -> str:
    if view.stage == "setup" and view.viewer in view.sides:
        return _("{n} points to spend", n=rehearsal.side.funds if rehearsal else view.funds)
    return " · ".join(filter(None, [view.table.name, words.sky_name(view.sky)]))


def _forces(view: View, rehearsal: Rehearsal | None, lines: Sequence[Foreseen]) -> Iterator[Token]:
    planned = rehearsal.side.units if rehearsal else view.units
    lost = [pieces.lost(view, contact) for contact in words.remembered(view)]
    standing, ghosts = list(_others(view)), list[Piece]()
    for unit in view.units.values():
        there = planned.get(unit.id, unit)
        piece = pieces.own(view, unit, planned, rehearsal.turn.ap_left(there) if rehearsal else unit.kind.ap)
        if not there.aboard and (unit.aboard or there.figures != unit.figures):
            (standing if unit.aboard else ghosts).append(replace(piece, figures=there.figures, facing=there.facing))
        if not unit.aboard:
            standing.append(piece)
    standing += orders.placements(view, lines)
    waiting = list(orders.unplaced(view, rehearsal, lines)) if rehearsal and view.stage == "setup" else []
    yield from map(pieces.touch, [*ghosts, *waiting, *standing])
    yield from (token for piece in (*lost, *ghosts, *waiting) for token in pieces.models(piece, is_faint=True))
    yield from (token for piece in standing for token in pieces.models(piece))
    whole = Box.around([table.at((0, 0)), table.at((view.table.width, view.table.depth))])
    flags = [Box(x - 0.1, y - 0.65, 0.6, 0.75) for x, y in map(table.at, view.table.objectives)]
    yield from tags([*lost, *waiting, *standing], whole, [*flags, *(ghost.box for ghost in ghosts)])


def _others(view: View) -> Iterator[Piece]:
    if view.viewer in view.sides and not view.outcome:
        yield from (pieces.enemy(view, contact) for contact in view.contacts.values())
        return
    for side, units in view.armies.items():
        if side != view.viewer:
            yield from (pieces.revealed(view, side, unit) for unit in units.values() if not unit.aboard)


def _legend(sides: Mapping[str, Side]) -> Iterator[Key]:
    yield from (Key(side.name, side) for side in sides.values())
    yield from (Key(name(), badge(type)) for type, name in UNIT_NAMES.items())
    yield Key(_("Objective"), signs.OBJECTIVE)
    yield Key(_("Killed"), signs.FALLEN)
    yield Key(_("Wreck"), signs.WRECK)
    yield Key(_("Last move"), signs.TRAIL)
    yield Key(_("Shot"), signs.SHOT)
    yield Key(_("Unseen attacker"), signs.UNSEEN_SHOT)
    yield Key(_("Blast"), signs.BLAST)
    yield Key(_("Assault"), signs.CHARGE)
    yield Key(_("Will move"), signs.ROUTE)
    yield Key(_("Will get down"), signs.FERRY)
    yield Key(_("Will fire"), signs.AIM)
    yield from (Key(name(), landscape.LOOKS[look].ground) for look, name in table.LOOK_NAMES.items())
    yield from (Key(_("Height {n}", n=n), hill.ground) for n, hill in enumerate(landscape.HILLS, 1))
