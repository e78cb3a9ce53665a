"""A table as its author writes it: a line for its size, and one for each zone, objective and area."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import shapely

from rules.boards.table import CM, Area, Outline, Point, Table, read_point, region, survey, written
from rules.kernel.languages import one_of
from rules.kernel.scenarios import ScenarioError
from rules.kernel.words import clean, nearest
from rules.skirmish.tables import ZONE_DEPTH
from rules.skirmish.texts import _

USUAL_SIZE = 150 * CM, 120 * CM
SHORTEST_EDGE, LONGEST_EDGE = 50, 400  # centimetres
MAX_AREAS, MAX_CORNERS, MAX_OBJECTIVES, MAX_HEIGHT, MAX_NAME = 80, 600, 12, 3, 40
ZONE_GAP = 5 * CM  # sides set up in secret, so two bases in different zones must be unable to touch
ZONE_ROOM = 200  # square centimetres
KEYWORDS = ("name", "size", "zone", "objective", "area")
FLAGS = ("cover", "blocks", "impassable", "novehicles")

_NUMBER = r"-?[0-9]{1,6}(?:\.[0-9]{1,6})?"
_POINT = re.compile(f"{_NUMBER},{_NUMBER}")


class BadLine(ValueError):
    """Whoever reads the line adds its place."""


def worded_lines(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each line that is neither blank nor a comment, with its number. "(40, 25)" is one word, as "40,25" is."""
    for number, line in enumerate(text.split("\n"), 1):
        line = re.sub(r"[()]", " ", clean(line).partition("#")[0])
        # Numbers are paired from the left, so that a comma between two points does not join them.
        line = re.sub(rf"(?<![\w.=-])({_NUMBER}) ?[,;] ?({_NUMBER})", r"\1,\2", re.sub(" ?= ?", "=", line))
        if words := [word.strip('"“”«» ,;:') for word in re.findall(r'["“«][^"”»]*["”»]|\S+', line)]:
            yield number, [word for word in words if word] or [line]


def is_point(word: str) -> bool:
    return bool(_POINT.fullmatch(word))


def point_on(table: Table, word: str) -> Point:
    if not is_point(word):
        raise BadLine(_("“{word}” is not a point. Write two numbers and a comma, such as 40,25.", word=word))
    if not table.holds(point := read_point(word)):
        cause = _(
            "{point} is off the table, which ends at {corner}.", point=word, corner=written((table.width, table.depth))
        )
        raise BadLine(cause)
    return point


def unknown(word: str, known: tuple[str, ...]) -> BadLine:
    near = nearest(word.lower(), [each.lower() for each in known])
    meant = next((each for each in known if each.lower() == near), None)
    advice = _("Did you mean {word}?", word=meant) if meant else _("Use {words}.", words=one_of(known))
    return BadLine(_("“{word}” means nothing here. {advice}", word=word, advice=advice))


@dataclass
class _Draft:
    bare: Table  # only its size
    name: str = ""
    areas: list[Area] = field(default_factory=list)
    area_lines: list[int] = field(default_factory=list)
    zones: dict[int, tuple[Outline, int]] = field(default_factory=dict)  # by side, with its line
    objectives: dict[Point, int] = field(default_factory=dict)  # with its line

    def read(self, number: int, keyword: str, words: list[str]) -> None:
        match keyword:
            case "name":
                self.name = _name(" ".join(words))
            case "zone":
                if not words or words[0] not in ("1", "2"):
                    raise BadLine(_("A zone belongs to side 1 or side 2. Write the side, then the corners."))
                if int(words[0]) in self.zones:
                    raise BadLine(_("Side {side} already has a zone.", side=words[0]))
                self.zones[int(words[0])] = read_outline(self.bare, words[1:]), number
            case "objective":
                if len(words) != 1:
                    raise BadLine(_("An objective is one point, such as 75,60."))
                if (point := point_on(self.bare, words[0])) in self.objectives:
                    raise BadLine(_("There is already an objective at {point}.", point=words[0]))
                self.objectives[point] = number
                if len(self.objectives) > MAX_OBJECTIVES:
                    raise BadLine(_("A table has at most {most} objectives.", most=MAX_OBJECTIVES))
            case "area":
                self.areas.append(_area(self.bare, words))
                self.area_lines.append(number)
                if len(self.areas) > MAX_AREAS or sum(len(area.outline) for area in self.areas) > MAX_CORNERS:
                    cause = _(
                        "A table has at most {areas} areas, with {corners} corners in all.",
                        areas=MAX_AREAS,
                        corners=MAX_CORNERS,
                    )
                    raise BadLine(cause)
            case _other:
                raise unknown(keyword, KEYWORDS)


@lru_cache(maxsize=32)
def read_table(text: str, key: str = "table") -> Table:
    """Raises ScenarioError, for that key of the scenario and a line of the text."""
    lines, number = list(worded_lines(text)), 0
    try:
        size = None
        for number, words in lines:  # noqa: B007
            if words[0].lower() == "size":
                if size:
                    raise BadLine(_("The size is already given."))
                size = _size(words[1:])
        width, depth = size or USUAL_SIZE
        draft = _Draft(Table(width=width, depth=depth))
        for number, words in lines:
            if words[0].lower() != "size":
                draft.read(number, words[0].lower(), words[1:])
    except BadLine as fault:
        raise ScenarioError(key, str(fault), line=number) from None
    zones = [draft.zones.get(side, (usual, 0)) for side, usual in enumerate(_usual_zones(width, depth), 1)]
    table = Table(
        name=draft.name,
        width=width,
        depth=depth,
        areas=tuple(draft.areas),
        zones=tuple(outline for outline, _line in zones),
        objectives=tuple(draft.objectives),
    )
    for line, cause in table_faults(table, [line for _outline, line in zones], draft.objectives, draft.area_lines):
        raise ScenarioError(key, cause, line=line)
    return table


def _size(words: list[str]) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,4}) ?[ x×,] ?([0-9]{1,4})(?: ?cm)?", " ".join(words).lower())
    if not found or not all(SHORTEST_EDGE <= int(edge) <= LONGEST_EDGE for edge in found.groups()):
        raise BadLine(
            _(
                "A size is two whole numbers of centimetres from {least} to {most}, such as 150 120.",
                least=SHORTEST_EDGE,
                most=LONGEST_EDGE,
            )
        )
    return int(found[1]) * CM, int(found[2]) * CM


def _name(name: str) -> str:
    if not 1 <= len(name) <= MAX_NAME:
        raise BadLine(_("A name has 1 to {most} characters.", most=MAX_NAME))
    return name


def _area(table: Table, words: list[str]) -> Area:
    if not words or is_point(words[0]) or words[0].lower() in FLAGS or "=" in words[0]:
        raise BadLine(_("An area needs a name, such as wood, before its flags and its corners."))
    first_corner = next((n for n, word in enumerate(words) if n and not word[0].isalpha()), len(words))
    flags, height = set(), 0
    for word in words[1:first_corner]:
        flag, _sign, value = word.lower().partition("=")
        if flag == "height":
            if value not in map(str, range(MAX_HEIGHT + 1)):
                raise BadLine(_("A height is from 0 to {most}, as in height=1.", most=MAX_HEIGHT))
            height = int(value)
        elif word.lower() in FLAGS:
            flags.add(flag)
        else:
            raise unknown(word, (*FLAGS, "height=1"))
    outline = read_outline(table, words[first_corner:])
    return Area(name=_name(words[0]), outline=outline, height=height, **dict.fromkeys(flags, True))


def read_outline(table: Table, words: list[str]) -> Outline:
    points = [point_on(table, word) for word in words]
    corners = [point for n, point in enumerate(points) if point != points[(n + 1) % len(points)]]
    if len(corners) < 3 or not shapely.MultiPoint(corners).convex_hull.area:
        raise BadLine(_("A shape needs at least three corners that are not in one line."))
    if len(corners) > MAX_CORNERS:
        raise BadLine(_("A shape has at most {most} corners.", most=MAX_CORNERS))
    if not (polygon := shapely.Polygon(corners)).is_valid:
        found = re.search(r"\[(\S+) (\S+)\]", shapely.is_valid_reason(polygon) or "")
        place = (round(float(found[1])), round(float(found[2]))) if found else corners[0]
        raise BadLine(
            _("The outline crosses itself near {point}. List the corners in order round it.", point=written(place))
        )
    return tuple(corners)


def _usual_zones(width: int, depth: int) -> list[Outline]:
    """Along the long edges."""
    boxes = (
        [(0, 0, width, ZONE_DEPTH), (0, depth - ZONE_DEPTH, width, depth)]
        if width >= depth
        else [(0, 0, ZONE_DEPTH, depth), (width - ZONE_DEPTH, 0, width, depth)]
    )
    return [((west, south), (east, south), (east, north), (west, north)) for west, south, east, north in boxes]


def table_faults(
    table: Table, zone_lines: list[int], objectives: dict[Point, int], area_lines: Sequence[int] = ()
) -> Iterator[tuple[int, str]]:
    """Of the table as a whole, each with the line to blame."""
    zones = [region(zone).shape for zone in table.zones]
    if zones[0].distance(zones[1]) < ZONE_GAP:
        yield max(zone_lines), _("The two zones must be at least {gap} cm apart.", gap=ZONE_GAP // CM)
    routes = survey(table).on_foot
    # A route gives each corner a berth, so a gap must be wider than nothing to be a way through.
    ground = shapely.box(0, 0, table.width, table.depth).difference(routes.barred.shape.buffer(2, join_style="mitre"))
    parts = list(shapely.get_parts(ground))
    homes = [max(parts, key=lambda part: part.intersection(zone).area, default=ground) for zone in zones]
    for side, (zone, home, line) in enumerate(zip(zones, homes, zone_lines, strict=True), 1):
        if home.intersection(zone).area < ZONE_ROOM * CM * CM:
            cause = _(
                "The zone of side {side} needs at least {room} square centimetres of passable ground.",
                side=side,
                room=ZONE_ROOM,
            )
            yield line, cause
    if homes[0] is not homes[1]:
        # A zone that was left to its default has no line, so the area that parts it from the other is blamed.
        barriers = (
            line
            for area, line in zip(table.areas, area_lines, strict=False)
            if area.impassable and all(region(area.outline).shape.distance(home) <= 3 for home in homes)
        )
        yield (
            zone_lines[1] or next(barriers, 0),
            _("The zone of side 2 cannot be reached on foot from that of side 1. Leave a way through."),
        )
    for point, line in objectives.items():
        if not routes.allows(point) or homes[0].distance(shapely.Point(point)) > 3:
            yield line, _("The objective at {point} cannot be reached on foot from the zones.", point=written(point))
