"""A battle and how it ended, as people say it."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from rules.kernel.engagements import Engagement, Result


def battle_name(engagement: Engagement, names: Mapping[str, str]) -> str:
    """`names` are those of the parent's seats, by code."""
    if engagement.place:
        return _("Battle at %(place)s") % {"place": engagement.place}
    attacker, defender = (names[side.seat] for side in engagement.sides)
    return _("%(attacker)s against %(defender)s") % {"attacker": attacker, "defender": defender}


def verdict_in_words(result: Result, sides: tuple[str, ...]) -> str:
    """`sides` are the names of the attacker and the defender."""
    if result.winner is None:
        return _("The battle is a draw.")
    verdict = {
        "minor": _("%(winner)s wins a minor victory."),
        "major": _("%(winner)s wins a major victory."),
        "massacre": _("%(winner)s wins by a massacre."),
    }[result.scale] % {"winner": sides[result.winner]}
    if result.is_conceded:
        return _("%(seat)s has given up the battle.") % {"seat": sides[1 - result.winner]} + f" {verdict}"
    return verdict


def losses_in_words(result: Result, sides: tuple[str, ...]) -> str:
    facts = {"attacker": sides[0], "defender": sides[1], "first": result.losses[0], "second": result.losses[1]}
    return _("Losses: %(first)s%% for %(attacker)s, %(second)s%% for %(defender)s.") % facts


def cause_in_words(cause: str) -> str:
    """Why a battle's game is void."""
    return {
        "late": _("The campaign's turn closed before the game was over."),
        "withdrawn": _("The battle was settled another way in the campaign, by its players or by the referee."),
        "annulled": _("The referee has annulled the campaign's turn in which it was fought."),
        "ended": _("The campaign has ended."),
        "unplayed": _("No player gave an order in the game."),
        "failed": _("A fault in Vedette keeps the battle from being played as a game."),
    }[cause]
