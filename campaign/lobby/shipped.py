"""The scenarios that come with Vedette, and with the games installed beside it."""

from pathlib import Path

from django.conf import settings

from rules.kernel.scenarios import find_ruleset, ruleset_names


def scenario_files() -> dict[str, Path]:
    """By name. Vedette's own come last, so that no package can replace one."""
    folders = [find_ruleset(name).scenarios for name in ruleset_names()]
    paths = [path for folder in (*folders, settings.VEDETTE_FIXTURES) if folder for path in folder.glob("*.toml")]
    return dict(sorted({path.stem: path for path in paths}.items()))
