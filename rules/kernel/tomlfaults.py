"""tomllib's complaints, in the reader's language and with what to do."""

import re

from rules.kernel.languages import _, lazy
from rules.kernel.words import clean

_TWICE = lazy("This key or table is given twice.")
_UNCLOSED = lazy("A text is missing its closing quote.")
_NO_KEY = lazy("Write a key, an equals sign and a value, or start a comment with #.")
# By how tomllib's message starts.
_CAUSES = {
    "Invalid value": lazy("A value is missing, or is text without its double quotes."),
    "Invalid date": lazy("There is no such date."),
    "Invalid statement": _NO_KEY,
    "Invalid initial": _NO_KEY,
    "Expected '='": _NO_KEY,
    "Expected newline": lazy("Something follows the value. Put text between double quotes, and no space in a number."),
    "Expected ']": lazy("A table's name must end with a square bracket."),
    "Unclosed": lazy("A comma or a closing bracket is missing."),
    "Unterminated": _UNCLOSED,
    "Illegal character '\\n'": _UNCLOSED,
    "Found invalid character '\\n'": _UNCLOSED,
    'Expected "': _UNCLOSED,
    "Unescaped": lazy("Inside double quotes, write a backslash twice."),
    "Cannot": _TWICE,
    "Duplicate": _TWICE,
}
_OTHER = lazy("Something here cannot be read. The file must be plain text.")


def syntax_fault(text: str, error: Exception) -> tuple[int, str]:
    """The line's number, or 0 if none is known, and the message."""
    message, lines = str(error), text.rstrip().split("\n")
    if not (place := re.search(r"\(at (?:line (\d+), column \d+|end of document)\)$", message)):
        return 0, _("This is not valid TOML: a number is too long, or brackets go too deep.")
    number = min(int(place[1] or len(lines)), len(lines))
    if message.startswith("Unterminated") and '"""' in text:
        number = text.count("\n", 0, text.rindex('"""')) + 1
    cause = next((cause for start, cause in _CAUSES.items() if message.startswith(start)), _OTHER)
    line = clean(lines[number - 1][:60])
    return number, _("This is not valid TOML, at line {n} (“{line}”). {cause}", n=number, line=line, cause=cause())
