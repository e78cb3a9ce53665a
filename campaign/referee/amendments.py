"""Changing the game's options in play, and ending it early."""

from collections.abc import Mapping
from functools import reduce

import msgspec
from django.utils.translation import gettext as _

from campaign.journal.chain import append
from campaign.lobby.scenarios import value_of
from campaign.referee.acts import Impossible, Warrant, acting
from campaign.turns.openings import close_turn
from campaign.turns.referee_events.timing import CampaignEnded, OptionsChanged
from campaign.turns.selectors import game_now
from rules.kernel.extras import Option
from rules.kernel.game import Game
from rules.kernel.scenarios import Loaded, ScenarioError
from rules.kernel.seats import PUBLIC
from rules.kernel.tomlfiles import convert
from rules.kernel.words import key


def options_in_play(game: Game) -> tuple[Loaded, list[Option]]:
    """The scenario as the next turn will have it, and those of its options that may change."""
    scenario = game.ruleset.scenario_of(game.view(PUBLIC))
    options = [option for option in game.ruleset.options if option.changes_in_play and scenario is not None]
    return Loaded(game.ruleset, scenario), options


def option_field_name(option_key: str) -> str:
    return f"options.{option_key}"


def change_options(warrant: Warrant, options: Mapping[str, object]) -> None:
    """`options` has new values, by key. They count from the next turn."""
    with acting(warrant, needs_reason=False, not_in_battle=True) as act:
        game = game_now(act.campaign)
        before, changeable = options_in_play(game)
        keys = [option.key for option in changeable]
        if not keys:
            raise Impossible(_("This game has no option that can change in play."))
        if any(name not in keys for name in options):
            cause = _("The options that can change in play are %(keys)s.") % {"keys": ", ".join(keys)}
            raise Impossible(cause, "options")
        try:
            after = _with_values(before, options)
            values = {option.key: (value_of(before, option), value_of(after, option)) for option in changeable}
            if not (changes := {name: (old, new) for name, (old, new) in values.items() if old != new}):
                raise Impossible(_("Nothing differs from how it is now."))
            events = game.play(game.ruleset.reconfigure(game.state, after.scenario))
        except ScenarioError as error:
            raise Impossible(error.cause, option_field_name(error.key) if error.key in keys else "options") from None
        except ValueError as error:
            raise Impossible(str(error)) from None
        act.record(OptionsChanged, ruleset=game.ruleset.name, changes=changes)
        append(act.campaign.stream_id, events)


def _with_values(loaded: Loaded, values: Mapping[str, object]) -> Loaded:
    fields = msgspec.to_builtins(loaded.scenario)
    for dotted, value in values.items():
        *tables, last = dotted.split(".")
        reduce(lambda table, inner: table.setdefault(inner, {}), tables, fields)[last] = value
    return Loaded(loaded.ruleset, convert(fields, loaded.ruleset.scenario_type, strict=True))


def end_campaign(warrant: Warrant, confirm: str) -> None:
    """`confirm` is the campaign's name, typed out: the last reports show everyone everything."""
    with acting(warrant) as act:
        campaign = act.campaign
        if not confirm.strip() or key(confirm) not in (key(campaign.name), key(campaign.slug)):
            raise Impossible(_("To end the campaign, type its name: %(name)s") % {"name": campaign.name}, "confirm")
        game = game_now(campaign)
        events = game.play(game.ruleset.end(game.state))
        if not game.step.is_over:
            raise Impossible(_("This game cannot be ended early. You can pause it."))
        act.record(CampaignEnded)
        append(campaign.stream_id, events)
        close_turn(act.opening, game, "act")
