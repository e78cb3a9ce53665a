import re

import pytest

from scripts import messages


def placeholders(texts):
    return {
        name
        for text in ([texts] if isinstance(texts, str) else texts)
        for name in re.findall(r"\{\w+\}|%\(\w+\)", text)
    }


@pytest.mark.parametrize("package", messages.packages())
def test_every_message_is_translated_with_the_same_placeholders(package):
    catalog = messages.updated(package)

    assert messages.untranslated(catalog) == []
    assert [m.id for m in catalog if m.id and placeholders(m.id) != placeholders(m.string)] == []
