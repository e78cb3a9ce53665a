"""A referee's own map, typed as one line a row and one token a hex."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.boards import hexes
from rules.boards.hexes import MAX_SIDE, Hex
from rules.empires.generator.terrain import drainage
from rules.empires.texts import _
from rules.empires.world import Tile, World
from rules.kernel.scenarios import ScenarioError

TOKENS = {
    "~": Tile("sea"),
    ".": Tile("plains"),
    "^": Tile("mountain"),
    "r": Tile("river"),
    "R": Tile("river", deep=True),
    "%": Tile("swamp"),
}


def draw(rows: Sequence[str]) -> World:
    grid = [row.split() for row in rows if row.strip()]
    _check_shape(grid)
    tiles = {
        hexes.name(column, row): _tile(token, row, column)
        for row, tokens in enumerate(grid, 1)
        for column, token in enumerate(tokens, 1)
    }
    board = hexes.board(len(grid[0]), len(grid))
    world = World(board.columns, board.rows, {hex: tiles[hex] for hex in board})
    for hex, tile in tiles.items():
        if tile.terrain == "plains" and world.touches_sea(hex):
            world.tiles[hex] = replace(tile, terrain="coast")
    for hex, downstream in _flows(world).items():
        world.tiles[hex] = replace(tiles[hex], flows_to=downstream)
    return world


def _check_shape(grid: list[list[str]]) -> None:
    if not grid:
        raise ScenarioError("map", _("The map is empty. Give one line a row, with a space between hexes."))
    columns = max(map(len, grid))
    if max(columns, len(grid)) > MAX_SIDE:
        cause = _(
            "The map has {columns} columns and {rows} rows. The most is {most} of each.",
            columns=columns,
            rows=len(grid),
            most=MAX_SIDE,
        )
        raise ScenarioError("map", cause)
    for row, tokens in enumerate(grid, 1):
        if len(tokens) != len(grid[0]):
            cause = _(
                "This row ends at column {found}, but the first row ends at column {expected}.",
                found=len(tokens),
                expected=len(grid[0]),
            )
            raise _mistake(row, min(len(tokens), len(grid[0])) + 1, cause)


def _tile(token: str, row: int, column: int) -> Tile:
    ground = token.replace("F", "f").replace("f", "", 1) or "."
    if ground not in TOKENS:
        cause = _(
            "“{token}” is no terrain. Use ~ (sea), . (plains), ^ (mountain), r (river), R (deep river) or % (swamp),"
            " with f added for forest, and a space between hexes.",
            token=token[:20],
        )
        raise _mistake(row, column, cause)
    forest = "f" in token.lower()
    if forest and not TOKENS[ground].is_land:
        raise _mistake(row, column, _("No forest grows in sea or swamp. Remove the f."))
    return replace(TOKENS[ground], forest=forest)


def _mistake(row: int, column: int, cause: str) -> ScenarioError:
    return ScenarioError("map", _("Row {row}, column {column}: {cause}", row=row, column=column, cause=cause))


def _flows(world: World) -> dict[Hex, Hex]:
    """Each river runs to the sea; failing that to a swamp; failing that to its own deepest, outermost hex."""
    board = world.board
    rivers = [hex for hex in board if world.tiles[hex].terrain == "river"]

    def mouth_rank(hex: Hex) -> tuple[bool, bool, bool, int, bool]:
        around = [world.tiles[near].terrain for near in board.neighbours(hex)]
        tile = world.tiles[hex]
        return "sea" not in around, "swamp" not in around, not tile.deep, around.count("river"), "mountain" in around

    flows: dict[Hex, Hex] = {}
    dry = dict.fromkeys(rivers, 1)
    # One mouth a river: otherwise a course that follows the shore would break into a stream for each hex.
    for mouth in sorted(rivers, key=mouth_rank):
        if dry.pop(mouth, None):
            outlets = [near for near in board.neighbours(mouth) if not world.is_land(near)]
            if outlets:
                flows[mouth] = min(outlets, key=lambda near: world.tiles[near].terrain != "sea")
            course = drainage(board, [mouth], dry)
            flows |= course
            for hex in course:
                del dry[hex]
    return flows
