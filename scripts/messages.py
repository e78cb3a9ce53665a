"""Brings the French catalogs up to date with the source: `python -m scripts.messages [PACKAGE...]`."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po, write_po
from django.utils.translation import templatize

ROOT = Path(__file__).resolve().parent.parent
KEYWORDS = {
    **DEFAULT_KEYWORDS,
    "lazy": None,
    "plural": (1, 2),
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
}


def packages() -> list[str]:
    return [
        path.parent.relative_to(ROOT).as_posix() for path in [ROOT / "campaign/locale", *ROOT.glob("rules/*/locale")]
    ]


def catalog_path(package: str) -> Path:
    domain = "django" if package == "campaign" else "messages"
    return ROOT / package / "locale/fr/LC_MESSAGES" / f"{domain}.po"


def sources(package: str) -> Iterator[str]:
    for path in sorted((ROOT / package).rglob("*.py")):
        yield path.read_text("utf-8")
    if package == "campaign":
        for path in sorted((ROOT / "templates").rglob("*.*")):
            # Django's rewrite keeps a template's indentation, which Python's tokenizer would refuse.
            yield "\n".join(line.strip() for line in templatize(path.read_text("utf-8")).splitlines())


def updated(package: str) -> Catalog:
    """The package's catalog, holding exactly the messages that its source uses."""
    used = Catalog()
    for source in sources(package):
        for _line, message, _comments, context in extract("python", io.BytesIO(source.encode()), KEYWORDS):
            used.add(message, context=context)
    path = catalog_path(package)
    catalog = Catalog(locale="fr", project="Vedette", version="", fuzzy=False, header_comment="# Vedette in French.")
    if path.exists():
        with path.open("rb") as file:
            catalog = read_po(file, locale="fr")
    # Babel would add a third form, for round millions, which no count in a game reaches.
    catalog.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n > 1);")]
    catalog.update(used, no_fuzzy_matching=True, update_creation_date=False)
    return catalog


def untranslated(catalog: Catalog) -> list[str]:
    return [
        str(message.id)
        for message in catalog
        if message.id and not (message.string and all(message.string) and not message.fuzzy)
    ]


def save(package: str, catalog: Catalog) -> None:
    path = catalog_path(package)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalog, width=0, no_location=True, ignore_obsolete=True)


if __name__ == "__main__":
    for package in sys.argv[1:] or packages():
        catalog = updated(package)
        save(package, catalog)
        print(f"{catalog_path(package).relative_to(ROOT)}: {len(untranslated(catalog))} to translate")
