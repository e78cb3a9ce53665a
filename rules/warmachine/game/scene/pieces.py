"""What stands in one hex, laid out so that all of it can be read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle

from rules.boards.hexes import Hex, centre
from rules.kernel.scene import Symbol, Token
from rules.warmachine.game import names
from rules.warmachine.game.contact import largest
from rules.warmachine.game.scene import symbols
from rules.warmachine.game.state import Army, Town
from rules.warmachine.game.tables import DAYS
from rules.warmachine.game.view import View
from rules.warmachine.texts import _

MOST_PLATES = 3  # beyond which a side's armies make one pile
PLATE, RANK = 1.1, 0.365  # a plate's width and height
EDGE, MOST_EDGES = 0.06, 2  # what shows of the plates under the top one
_RIM = ((-0.6, -0.52), (0.6, -0.62), (-1.02, -0.36), (1.02, -0.68))  # either side of the hex's number


def pieces(view: View, hex: Hex, armies: Sequence[Army], is_stormed: bool) -> Iterator[Token]:
    x, y = centre(hex)
    town, count = view.towns.get(hex), len(armies) + (hex in view.enemies)
    is_alone = count == 1 and not town
    hosts = [[army] for army in armies]
    if count > MOST_PLATES:
        hosts = [host for seat in view.names if (host := [army for army in armies if army.seat == seat])]
    piles = [_pile(view, host, is_alone) for host in hosts]
    if hex in view.enemies:
        piles.append([_sighting(view, hex, is_alone)])
    if town:
        yield replace(_town(view, town), at=(x - 0.5 * bool(piles), y + 0.06), size=0.85 if piles else 1.05)
    if is_alone:
        yield replace(piles[0][0], at=(x, y + 0.12), size=1.3)
    elif piles:
        yield from _ranked(piles, x + 0.5, y + 0.06, 1.2, 1) if town else _ranked(piles, x, y + 0.16, 1.5, 1.15)
    for (symbol, title), (right, down) in zip(_marks(view, hex, armies, is_stormed), cycle(_RIM)):
        yield Token("", symbol, (x + right, y + down), hex, title=title, size=0.72)


def _town(view: View, town: Town) -> Token:
    kind = _("walled town") if town.walls else _("open town")
    title = f"{town.name}, {kind}, {names.points(town.points)}"
    symbol = symbols.WALLED_TOWN if town.walls else symbols.TOWN
    details = tuple(names.town_state(view, town))
    return Token("", symbol, (0, 0), town.hex, town.owner, str(town.points), title, fixed=True, details=details)


def _pile(view: View, host: Sequence[Army], is_alone: bool) -> list[Token]:
    """Like counters, the top one first: the largest army, and how many lie under it. A tap offers them all."""
    lead = largest(host)
    top = _army(view, lead, is_alone)
    under = [replace(_army(view, army, False), label="") for army in reversed(host) if army is not lead]
    return [replace(top, label=f"{lead.id} +{len(under)}") if under else top, *under]


def _army(view: View, army: Army, is_alone: bool) -> Token:
    is_own = army.seat == view.viewer
    symbol = (symbols.OWN_ARMIES if is_own else symbols.ARMIES)[_arm(army) if is_alone else ""]
    label = f"{army.id}·{_short(army.heads)}"
    title = _("{army}: {heads}", army=names.army_title(view, army), heads=names.heads(army.heads))
    details = names.summary(view, army), *names.condition(view, army)  # a page shows the first beside the army's orders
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


def _ranked(piles: Sequence[Sequence[Token]], x: float, y: float, width: float, height: float) -> Iterator[Token]:
    """One above the other about a point, as large as the room allows."""
    size = min(1.3, width / PLATE, height / (len(piles) * RANK))
    pitch = RANK * size + EDGE * MOST_EDGES * any(len(pile) > 1 for pile in piles)
    for n, pile in enumerate(piles):
        down = y + (n - (len(piles) - 1) / 2) * pitch
        for depth, token in reversed(list(enumerate(pile))):
            shift = EDGE * min(depth, MOST_EDGES)
            yield replace(token, at=(x + shift / 2, down - shift), size=size)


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
