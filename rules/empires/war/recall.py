"""After an annulment: nobody should have to play the same battle at the table twice."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.empires.state import State
from rules.empires.war.events import MonthPaused, MonthResumed, ResultAnswered
from rules.empires.war.results import answer_event
from rules.empires.war.state import Battle, Outcome
from rules.kernel.events import Event


def recall(state: State, annulled: Sequence[Event]) -> Iterator[Event]:
    # A linked game is void with the turn that it was played in, and its result with it.
    said = [(old, word) for old, word in _last_words(annulled) if word.by]
    for battle in [battle for battle in state.war.battles if battle.is_open]:
        same = [(old, word) for old, word in said if _meeting(old) == _meeting(battle)]
        if same:
            old, word = max(reversed(same), key=lambda each: not each[0].is_open)  # the last settled, or else the last
            if not (battle.mode == "linked" and old.is_open and old.claims):  # nobody can claim a linked battle
                yield answer_event(_as_it_stood(battle, old), word.by, word.answer)


def _last_words(annulled: Sequence[Event]) -> Iterator[tuple[Battle, ResultAnswered]]:
    """Each battle that was spoken of, as its window left it."""
    battles: dict[str, Battle] = {}
    words: dict[str, ResultAnswered] = {}
    for event in annulled:
        if isinstance(event, MonthPaused):
            yield from ((battles[hex], word) for hex, word in words.items())
            battles, words = {battle.hex: battle for battle in event.battles}, {}
        elif isinstance(event, ResultAnswered) and event.hex in battles:
            battles[event.hex], words[event.hex] = event.leaves(battles[event.hex]), event
        elif isinstance(event, MonthResumed):  # a claim that nobody contested became the result
            battles = {hex: replace(battle, settled=battle.outcome) for hex, battle in battles.items()}
    yield from ((battles[hex], word) for hex, word in words.items())


def _meeting(battle: Battle) -> tuple[object, ...]:
    """The same forces at the same place, whichever attacks, and even if their strength has been put right."""
    return battle.hex, battle.kind, sorted((party.owner, sorted(party.forces)) for party in battle.sides)


def _as_it_stood(battle: Battle, old: Battle) -> Battle:
    now = (0, 1) if battle.sides[0].owner == old.sides[0].owner else (1, 0)  # the side that each is now on
    heroes = {
        (hero.realm, hero.id): (n, at) for n, party in enumerate(battle.sides) for at, hero in enumerate(party.heroes)
    }

    def carried(outcome: Outcome) -> Outcome:
        attacker, defender = (min(outcome.fallen[now[n]], battle.sides[n].troop_points) for n in (0, 1))
        fell = (old.sides[side].heroes[place] for side, place in outcome.heroes)
        return Outcome(
            winner=None if outcome.winner is None else now[outcome.winner],
            scale=outcome.scale,
            fallen=(attacker, defender),
            heroes=tuple(sorted(heroes[hero.realm, hero.id] for hero in fell if (hero.realm, hero.id) in heroes)),
            risks=outcome.risks and (outcome.risks[now[0]], outcome.risks[now[1]]),
        )

    return replace(
        battle,
        mode="auto" if old.mode == "auto" else battle.mode,
        claims={now[side]: carried(claim) for side, claim in old.claims.items()},
        want_auto=tuple(now[side] for side in old.want_auto),
        is_disputed=old.is_disputed,
        settled=old.settled and carried(old.settled),
    )
