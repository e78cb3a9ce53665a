"""The signs of a drawing, and the brushes that lay them."""

from rules.empires.generator.drawn import TOKENS
from rules.empires.scene import grounds
from rules.empires.scene.legend import TERRAIN_NAMES
from rules.empires.symbols import SETTLEMENTS
from rules.empires.texts import _
from rules.empires.world import Tile
from rules.kernel.workshop import Brush, Palette, PinKind, Terrain

CAPITAL = "capital"
_WOODED = {sign: f"{sign}f" for sign, tile in TOKENS.items() if tile.is_land}


def sign_of(tile: Tile) -> str:
    plain = Tile("plains" if tile.terrain == "coast" else tile.terrain, deep=tile.deep)
    return next(sign for sign in TOKENS if TOKENS[sign] == plain) + "f" * tile.forest


def palette() -> Palette:
    bare = [_terrain(sign, tile) for sign, tile in TOKENS.items()]
    terrains = (*bare, *(_wooded(terrain) for terrain in bare if terrain.sign in _WOODED))
    brushes = [Brush(each.name, each.sign, {other.sign: each.sign for other in terrains}) for each in bare]
    brushes.append(Brush(_("Forest"), ".f", _WOODED))
    help = _("One for each realm, in the order of the seats. With none, fair sites are chosen for you.")
    return Palette(
        terrains, tuple(brushes), (PinKind(CAPITAL, _("Capital"), _("Capitals"), SETTLEMENTS[CAPITAL], help),)
    )


def _terrain(sign: str, tile: Tile) -> Terrain:
    pen = grounds.DEEP_RIVER if tile.deep else grounds.RIVER if tile.terrain == "river" else None
    name = _("Deep river") if tile.deep else TERRAIN_NAMES[tile.terrain]()
    return Terrain(sign, name, grounds.GROUNDS[tile.terrain], pen=pen)


def _wooded(bare: Terrain) -> Terrain:
    cover = grounds.FOREST if bare.sign == "." else grounds.COPSES
    return Terrain(_WOODED[bare.sign], bare.name + " · " + _("Forest"), bare.ground, cover, bare.pen)
