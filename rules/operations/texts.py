import msgspec

from rules.kernel.languages import Catalog, spoken

_catalog = Catalog(__file__)
_, plural, lazy = _catalog.text, _catalog.plural, _catalog.lazy


class Wording(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    en: str = ""
    fr: str = ""


Text = str | Wording  # an author's words: the same for everyone, or in each language


def say(text: Text) -> str:
    """In the language being spoken, if it can be."""
    return text if isinstance(text, str) else getattr(text, spoken()) or text.en or text.fr


def spellings(text: Text) -> list[str]:
    return [words for words in ([text] if isinstance(text, str) else [text.en, text.fr]) if words]
