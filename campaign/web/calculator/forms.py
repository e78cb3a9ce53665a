"""The whole form, which asks what a battle file asks and has it checked by the same code."""

from collections.abc import Iterator
from urllib.parse import urlencode

from django import forms
from django.utils.translation import gettext as _

from campaign.web.calculator.army_form import ArmyForm
from campaign.web.calculator.fields import Whole
from rules.kernel.tomlfiles import BadKey
from rules.warmachine.battle import DIE
from rules.warmachine.calculator import SIDES, Question, question_from

EXAMPLE = {
    "a-size": "600", "a-bfr": "81", "a-mounted": "120", "a-tactic": "overrun",
    "b-size": "400", "b-bfr": "52", "b-home": "on", "b-in_place": "on", "b-tactic": "trap",
}  # fmt: skip
ROLLS = ("roll_a", "roll_b")


class BattleForm(forms.Form):
    def __init__(self, data: dict[str, str]) -> None:
        super().__init__(data)
        self.armies = {side: ArmyForm(data, side) for side in SIDES}
        self.fields = {
            "siege_weeks": Whole(
                _("Weeks of siege"), help_text=_("Empty in the open field. Even 0 puts B behind walls.")
            ),
            "roll_a": Whole(_("A's D100"), min_value=1, max_value=DIE),
            "roll_b": Whole(_("B's D100"), min_value=1, max_value=DIE),
        }

    def question(self) -> Question | None:
        """None if something is wrong, and then `problems` says what."""
        if not all([self.is_valid(), *(army.is_valid() for army in self.armies.values())]):
            return None
        rolls = [self.cleaned_data[key] for key in ROLLS]
        keys = {"siege_weeks": self.cleaned_data["siege_weeks"], "rolls": rolls if all(rolls) else None}
        try:
            return question_from(keys | {side: army.table() for side, army in self.armies.items()})
        except BadKey as error:
            side, _dot, key = error.key.rpartition(".")
            self.armies.get(side, self).add_error(key, error.cause)
            return None

    def problems(self) -> list[tuple[str, forms.BoundField]]:
        return [(side.upper(), field) for side, field in self._all() if field.errors]

    def query(self) -> str:
        """Without the empty fields, for a link short enough to share."""
        return urlencode({field.html_name: self.data[field.html_name] for _side, field in self._all() if field.data})

    def _all(self) -> Iterator[tuple[str, forms.BoundField]]:
        parts: dict[str, forms.Form] = {**self.armies, "": self}
        return ((side, field) for side, form in parts.items() for field in form)
