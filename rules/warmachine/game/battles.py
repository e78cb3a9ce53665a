"""A clash, from the line-up to the last retreat. The rounds themselves are the War Machine's."""

from collections.abc import Generator, Iterator, Sequence

from msgspec.structs import replace

from rules.kernel.dice import D100, Dice, Die
from rules.kernel.events import Event
from rules.kernel.seats import SeatId
from rules.warmachine import army as rated
from rules.warmachine.battle import Battle
from rules.warmachine.game.contact import Clash, largest
from rules.warmachine.game.events.armies import Disbanded, about
from rules.warmachine.game.events.battles import Arrayed, BattleAvoided, BattleFought, LossesTaken, Part
from rules.warmachine.game.food import D4
from rules.warmachine.game.retreat import LEAST_ROUT, retreat, rout
from rules.warmachine.game.state import Army, State, Wounded
from rules.warmachine.game.tables import FATIGUES, LEAST_HEADS, MOUNTED_PERCENT, SPARED_TURNS, TURNS_A_MONTH
from rules.warmachine.merging import merge, share_losses
from rules.warmachine.results import row_for


def fight(state: State, clash: Clash, dice: Dice) -> Iterator[Event]:
    last = yield from _round(state, clash, 1, _line_up(state, clash, {}), dice)
    if isinstance(last, BattleFought) and (tactics := _renewal(state, clash, last)):
        battle = _line_up(state, clash, tactics)
        if "withdraw" in tactics.values() and "overrun" not in (battle.a.tactic, battle.b.tactic):
            loser = clash.a if last.winner == clash.b else clash.b
            yield BattleAvoided(audience=tuple(state.sides), day=clash.day, hex=clash.hex, round=2, withdrew=(loser,))
        else:
            last = yield from _round(state, clash, 2, battle, dice)
    yield from _part_ways(state, clash, last, dice)


def disband_remnants(state: State, day: int) -> Iterator[Event]:
    for army in state.armies():
        if army.heads < LEAST_HEADS:
            yield Disbanded(**about(army), day=day, hex=army.hex, name=army.name, heads=army.heads)


def _line_up(state: State, clash: Clash, tactics: dict[SeatId, str]) -> Battle:
    a = _merged(state, clash, clash.a, clash.flags_a, tactics.get(clash.a))
    b = _merged(state, clash, clash.b, clash.flags_b, tactics.get(clash.b))
    if clash.kind != "assault":
        return Battle(a, b)
    # A garrison has nowhere to go, and whoever orders an assault does not mean to walk away from it.
    a = replace(a, tactic="attack") if a.tactic == "withdraw" else a
    b = replace(b, tactic="hold") if b.tactic == "withdraw" else b
    return Battle(a, b, state.towns[clash.hex].siege)


def _merged(state: State, clash: Clash, seat: SeatId, flags: tuple[str, ...], tactic: str | None) -> rated.Army:
    host, ground, town = clash.host(state, seat), state.country.terrain[clash.hex], state.towns.get(clash.hex)
    whole, lead = merge({army.number: army.rated(ground) for army in host}), largest(host)
    is_mounted = 100 * whole.mounted >= MOUNTED_PERCENT * whole.size
    automatic = {
        "home": town is not None and town.owner == seat,
        "beat_foe": lead.has_won,
        "spared": state.turn <= lead.spared_until,
        "mire": ground == "marsh",
        "shifting": ground == "sand",
        "mounts_hampered": is_mounted and (ground in ("woods", "mountain") or clash.kind == "assault"),
    }
    flags = (*whole.flags, *flags, *(flag for flag, holds in automatic.items() if holds))
    return replace(whole, flags=flags, tactic=tactic or _tactic(host))


def _tactic(host: Sequence[Army]) -> str:
    return "hold" if any(army.fatigue == "E" for army in host) else largest(host).policies.tactic


def _round(
    state: State, clash: Clash, number: int, battle: Battle, dice: Dice
) -> Generator[Event, None, BattleFought | BattleAvoided]:
    both, seats = tuple(state.sides), {"a": clash.a, "b": clash.b}
    if not battle.is_fought:
        withdrew = tuple(seat for side, seat in seats.items() if battle.army(side).tactic == "withdraw")
        yield (avoided := BattleAvoided(audience=both, day=clash.day, hex=clash.hex, round=number, withdrew=withdrew))
        return avoided
    rolls = {}
    for side, seat in seats.items():
        ids, working = tuple(army.id for army in clash.host(state, seat)), tuple(battle.working(side))
        yield Arrayed(audience=(seat,), seat=seat, day=clash.day, hex=clash.hex, armies=ids, working=working)
        rolls[side] = dice.about(clash.hex, seat, f"day {clash.day}").roll(D100, "warmachine.results.roll")
    result = battle.result(rolls["a"], rolls["b"])
    a, b = (
        Part(
            seat=seat,
            size=battle.army(side).size,
            total=battle.total(side),
            tactic=str(battle.army(side).tactic),
            roll=rolls[side],
            fate=result.a if side == "a" else result.b,
            is_spared=result.winner not in (None, side) and battle.army(str(result.winner)).mercy,
        )
        for side, seat in seats.items()
    )
    fought = BattleFought(
        audience=both,
        day=clash.day,
        hex=clash.hex,
        kind=clash.kind,
        round=number,
        a=a,
        b=b,
        winner=seats.get(str(result.winner)),
        difference=result.difference,
        row=result.row,
    )
    yield fought
    for part in a, b:
        yield from _losses(state, clash.host(state, part.seat), fought, part, dice)
    yield from disband_remnants(state, clash.day)
    return fought


def _losses(state: State, host: Sequence[Army], fought: BattleFought, part: Part, dice: Dice) -> Iterator[Event]:
    row, has_won = row_for(fought.difference), fought.winner == part.seat
    losses = share_losses(part.fate.losses, {army.number: army.heads for army in host})
    hurt = share_losses(part.fate.wounded, losses) if part.fate.wounded else {}
    # Each has its own fatigue, where the fate has that of the weariest.
    tiring = FATIGUES.index((row.winner if has_won else row.loser).fatigue)
    for army in host:
        own, wounded = dice.about(army.seat + army.id), None
        if heads := hurt.get(army.number, 0):
            wounded = Wounded(heads, state.turn + TURNS_A_MONTH * own.roll(D4, "warmachine.results.wounded"))
        yield LossesTaken(
            **about(army),
            rolls=own.shown(),
            day=fought.day,
            dead=losses[army.number] - heads,
            wounded=wounded,
            fatigue=FATIGUES[max(tiring, FATIGUES.index(army.fatigue))],
            has_won=has_won,
            spared_until=state.turn + SPARED_TURNS if part.is_spared else 0,
        )


def _renewal(state: State, clash: Clash, fought: BattleFought) -> dict[SeatId, str]:
    """Each side's tactic for a second round, if there is one."""
    if fought.winner is None or clash.kind == "assault":
        return {}
    won, lost = (fought.a, fought.b) if fought.winner == clash.a else (fought.b, fought.a)
    winners, losers = clash.host(state, won.seat), clash.host(state, lost.seat)
    if not (winners and losers and lost.fate.move == -1 and won.fate.fate == "stands"):
        return {}
    if not largest(winners).policies.renew:
        return {}
    tactics = {won.seat: _tactic(winners), lost.seat: _tactic(losers) if largest(losers).policies.renew else "withdraw"}
    return {seat: "attack" if tactic == "trap" else tactic for seat, tactic in tactics.items()}


def _part_ways(state: State, clash: Clash, last: BattleFought | BattleAvoided, dice: Dice) -> Iterator[Event]:
    if isinstance(last, BattleAvoided):
        for seat in last.withdrew:
            for army in clash.host(state, seat):
                yield from retreat(state, clash, army, 1, dice)
        return
    die = Die(row_for(last.difference).rout_die or LEAST_ROUT.sides)
    if clash.kind == "assault" and state.terms.towns_fall and last.winner == clash.a:
        for army in clash.host(state, clash.b):
            yield rout(state, army, clash.day, die, "stormed", dice)
        return
    for part in last.a, last.b:
        for army in clash.host(state, part.seat):
            is_newcomer = army.key in clash.came_from or (clash.kind == "sally" and part is last.a)
            if part.fate.fate == "routs":
                yield rout(state, army, clash.day, die, "battle", dice)
            elif part.fate.fate == "retreats":
                yield from retreat(state, clash, army, rated.divide_up(-part.fate.move, 2), dice)
            elif last.winner is None and is_newcomer:
                yield from retreat(state, clash, army, 1, dice)
