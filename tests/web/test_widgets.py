from django import forms
from django.forms.renderers import DjangoTemplates


def test_our_quicker_select_is_drawn_as_djangos_own():
    choices = [("", "None"), ("Eu<rope", [("Europe/Paris", "Paris & <b>"), ('"', "Quote")]), (1000, 1000)]
    for widget, value in (forms.Select, '"'), (forms.Select, None), (forms.SelectMultiple, ["Europe/Paris", 1000]):
        select = widget({"required": True, "hidden": False, "id": "zone"}, choices)
        ours, theirs = (select.render("zone", value, renderer=renderer) for renderer in (None, DjangoTemplates()))
        assert ours.split() == theirs.split()
