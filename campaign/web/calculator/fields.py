"""Numbers as people type them: "1 200", "1,200", "−5", and "1,5" for a mean."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from rules.kernel.words import clean

_LONGEST = 20
_THOUSANDS = re.compile(r"[0-9]{1,3}(?:[ ,][0-9]{3})+")


class Whole(forms.IntegerField):
    def __init__(self, label: str, *, signed: bool = False, usual: int | None = None, **options: Any) -> None:
        # A phone's number pad has no minus sign.
        attributes = {"maxlength": _LONGEST, "inputmode": "text" if signed else "numeric"}
        widget = forms.TextInput(attributes | ({} if usual is None else {"placeholder": usual}))
        super().__init__(label=label, widget=widget, **{"required": False, **options})

    def to_python(self, value: Any) -> int | None:
        text = clean(value or "").replace("−", "-")
        if _THOUSANDS.fullmatch(text):
            text = re.sub("[ ,]", "", text)
        elif "." in text:  # Django would read 1.000, which is a thousand to many, as 1
            raise forms.ValidationError(_("Use a whole number, with no full stop."))
        return super().to_python(text)


class Mean(forms.FloatField):
    def __init__(self, label: str) -> None:
        widget = forms.TextInput({"maxlength": _LONGEST, "inputmode": "decimal"})
        super().__init__(label=label, widget=widget, required=False)

    def to_python(self, value: Any) -> Any:
        return super().to_python(clean(value or "").replace(",", "."))
