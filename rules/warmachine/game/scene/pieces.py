"""What stands in one hex, laid out so that all of it can be read."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle

from rules.boards.hexes import Hex, centre
from rules.kernel.scene import Symbol, Token
from rules.warmachine.game import names
from rules.warmachine.game.scene import symbols
from rules.warmachine.game.state import Army, Town
from rules.warmachine.game.tables import DAYS
from rules.warmachine.game.view import View
from rules.warmachine.texts import _

MOST_PLATES = 3  # beyond which armies are shown by their ids alone
PLATE, CHIP, RANK = 1.1, 0.54, 0.365  # two widths and a height
_RIM = ((-0.6, -0.52), (0.6, -0.62), (-1.02, -0.36), (1.02, -0.68))  # either side of the hex's number


def pieces(view: View, hex: Hex, armies: Sequence[Army], is_stormed: bool) -> Iterator[Token]:
    x, y = centre(hex)
    town, count = view.towns.get(hex), len(armies) + (hex in view.enemies)
    is_alone = count == 1 and not town
    troops = [_army(view, army, is_alone, count > MOST_PLATES) for army in armies]
    if hex in view.enemies:
        troops.append(_sighting(view, hex, is_alone))
    if town:
        yield replace(_town(view, town), at=(x - 0.5 * bool(troops), y + 0.06), size=0.85 if troops else 1.05)
    if is_alone:
        yield replace(troops[0], at=(x, y + 0.12), size=1.3)
    elif count > MOST_PLATES and hex in view.enemies:  # a siege, where the enemy's size is what matters most
        yield from _ranked(troops[:-1], x + 0.42, y - 0.14, 1.1, 0.62, files=math.isqrt(3 * len(armies)))
        yield replace(troops[-1], at=(x + 0.42, y + 0.34), size=0.95)
    elif troops:
        files = 1 if count <= MOST_PLATES else math.isqrt(count)
        right, width = (0.5, 1.2) if count <= MOST_PLATES else (0.36, 0.96)
        yield from (
            _ranked(troops, x + right, y + 0.06, width, 1, files)
            if town
            else _ranked(troops, x, y + 0.16, 1.5, 1.15, files)
        )
    for (symbol, title), (right, down) in zip(_marks(view, hex, armies, is_stormed), cycle(_RIM)):
        yield Token("", symbol, (x + right, y + down), hex, title=title, size=0.72)


def _town(view: View, town: Town) -> Token:
    kind = _("walled town") if town.walls else _("open town")
    title = f"{town.name}, {kind}, {names.points(town.points)}"
    symbol = symbols.WALLED_TOWN if town.walls else symbols.TOWN
    details = tuple(names.town_state(view, town))
    return Token("", symbol, (0, 0), town.hex, town.owner, str(town.points), title, fixed=True, details=details)


def _army(view: View, army: Army, is_alone: bool, is_crowded: bool) -> Token:
    is_own = army.seat == view.viewer
    symbol = (symbols.OWN_ARMIES if is_own else symbols.ARMIES)[_arm(army) if is_alone else ""]
    label = f"{army.id}·{_short(army.heads)}"
    if is_crowded:
        symbol, label = symbols.OWN_CHIP if is_own else symbols.CHIP, army.id
    title = _("{army}: {heads}", army=names.army_title(view, army), heads=names.heads(army.heads))
    details = names.summary(army), *names.condition(view, army)  # a page shows the first beside the army's orders
    id = army.id if is_own else army.seat + army.id  # as the referee names it
    return Token(id, symbol, (0, 0), army.hex, army.seat, label, title, details=details)


def _sighting(view: View, hex: Hex, is_alone: bool) -> Token:
    symbol = symbols.SIGHTED if is_alone else symbols.ARMIES[""]
    title = _("{side}: about {heads}", side=view.names[view.enemy], heads=names.heads(view.enemies[hex]))
    return Token("", symbol, (0, 0), hex, view.enemy, f"~{_short(view.enemies[hex])}", title)


def _short(heads: int) -> str:
    return str(heads) if heads < 10_000 else f"{heads // 1000}k"


def _arm(army: Army) -> str:
    kinds = army.troops.kinds
    return next((arm for arm in ("mounted", "missile") if 2 * kinds.get(arm, 0) >= army.troops.size), "foot")


def _ranked(troops: Sequence[Token], x: float, y: float, width: float, height: float, files: int) -> Iterator[Token]:
    """In ranks about a point, as large as the room allows."""
    ranks, pitch = math.ceil(len(troops) / files), PLATE if files == 1 else CHIP
    size = min(1.3, width / (files * pitch), height / (ranks * RANK))
    for n, token in enumerate(troops):
        right, down = n % files - (files - 1) / 2, n // files - (ranks - 1) / 2
        yield replace(token, at=(x + right * pitch * size, y + down * RANK * size), size=size)


def _marks(view: View, hex: Hex, armies: Sequence[Army], is_stormed: bool) -> Iterator[tuple[Symbol, str]]:
    town = view.towns.get(hex)
    if town and town.siege is not None:
        yield symbols.SIEGE, _("Siege")
    if hex in view.battles:
        yield symbols.BATTLE, _("Battle last week")
    if is_stormed:
        yield symbols.ASSAULT, _("Assault")
    if any(army.food < DAYS and not (town and town.owner == army.seat) for army in armies):
        yield symbols.HUNGRY, _("Short of food")
    if any(army.fatigue != "N" for army in armies):
        yield symbols.TIRED, _("Fatigue")
