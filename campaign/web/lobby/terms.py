"""What the lobby's pages show of a plan."""

from django.utils import timezone

from campaign.lobby.models import Plan
from campaign.lobby.plans import fingerprint_of
from campaign.lobby.previews import ending_of, loaded_of, map_of
from campaign.lobby.scenarios import card_of, options_in_words
from campaign.lobby.selectors import players_of
from campaign.turns.schedules import read_schedule
from campaign.turns.words import duration_in_words, schedule_in_words


def preview_of(plan: Plan) -> dict[str, object]:
    return {
        "scene": map_of(plan),
        "ending": ending_of(plan, timezone.now()),
        "pace": schedule_in_words(read_schedule(plan.schedule)),
    }


def terms_of(plan: Plan) -> dict[str, object]:
    loaded, players = loaded_of(plan), players_of(plan)
    return {
        **preview_of(plan),
        "plan": plan,
        "fingerprint": fingerprint_of(plan),
        "card": card_of(loaded),
        "ruleset": loaded.ruleset.name,
        "options": list(options_in_words(loaded)),
        "grace": duration_in_words(plan.grace) if plan.grace else "",
        "players": players,
        "free": plan.seats - len(players),
    }
