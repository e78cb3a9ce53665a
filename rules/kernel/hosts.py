"""The installed games that can play another's battles."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from rules.kernel.languages import Phrase, _, one_of
from rules.kernel.scenarios import ScenarioError, find_ruleset, ruleset_names


def host_names() -> list[str]:
    return [name for name in ruleset_names() if find_ruleset(name).battlefield]


def host_title(name: str) -> str:
    """Old reports name a game that may have been removed since."""
    try:
        title = find_ruleset(name).title
    except LookupError:
        return name
    return title() if title else name


def check_host(key: str, name: str) -> None:
    """For a ruleset's `vet`. `key` is the scenario's."""
    if name in (hosts := host_names()):
        return
    if name in ruleset_names():
        cause = _("The game “{name}” cannot play another's battles.", name=name)
    else:
        cause = _("No game “{name}” is installed.", name=name[:60])
    advice = _("Use {keys}.", keys=one_of(f'"{host}"' for host in hosts)) if hosts else ""
    raise ScenarioError(key, f"{cause} {advice}".strip())


class _Hosts(Sequence[tuple[str, Phrase]]):
    """Looked up at each use: while a ruleset is being imported, the others cannot be loaded."""

    def __iter__(self) -> Iterator[tuple[str, Phrase]]:
        return ((name, partial(host_title, name)) for name in host_names())

    def __getitem__(self, index: Any) -> Any:
        return list(self)[index]

    def __len__(self) -> int:
        return len(host_names())


HOSTS: Sequence[tuple[str, Phrase]] = _Hosts()  # the `choices` of an option that names one
