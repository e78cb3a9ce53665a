"""Compiles the translations into each build, so that installing needs no gettext."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for package in "campaign", "rules":
            for catalog in Path(self.root, package).rglob("*.po"):
                with catalog.open("rb") as source, catalog.with_suffix(".mo").open("wb") as compiled:
                    write_mo(compiled, read_po(source))
