"""The operator themselves, and the folder for backups."""

import os
import tempfile
from pathlib import Path
from typing import Any

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.changeable import save_settings
from campaign.environment import is_in_environment
from campaign.roster.models import Person
from campaign.web.account.forms import AddressField
from campaign.web.lobby.fields import zone_field
from campaign.web.setup.fields import verbatim
from rules.kernel.words import clean


class YouForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Your name"),
        help_text=gettext_lazy("Your invitations show it."),
        required=False,
        max_length=80,
        widget=forms.TextInput({"autocomplete": "name"}),
    )
    email = AddressField(
        label=gettext_lazy("Your email address"),
        help_text=gettext_lazy("Your own, not the club's. You will sign in with it, and warnings will go there."),
    )
    language = forms.ChoiceField(label=gettext_lazy("Language"), choices=settings.LANGUAGES)

    def __init__(self, data: QueryDict | None, *, zone: str, **initial: Any) -> None:
        super().__init__(data, initial={"zone": zone, **initial})
        self.fields["zone"] = zone_field(zone)

    def save(self, operator: Person) -> None:
        operator.name = clean(self.cleaned_data["name"])
        operator.language, operator.zone = self.cleaned_data["language"], self.cleaned_data["zone"]
        operator.save(update_fields=["name", "language", "zone"])
        defaults = {"VEDETTE_LANGUAGE": operator.language, "VEDETTE_ZONE": operator.zone}
        save_settings({key: value for key, value in defaults.items() if not is_in_environment(key)})


class BackupsForm(forms.Form):
    folder = forms.CharField(
        label=gettext_lazy("Folder for the backups"),
        help_text=gettext_lazy("On the computer that runs Vedette. It is made if it is not there."),
        max_length=1000,
        widget=verbatim(),
    )

    def clean_folder(self) -> str:
        # A file manager's "copy as path" adds quotes.
        typed = self.cleaned_data["folder"].strip("\"'“”")
        folder = Path(os.path.normpath(os.path.expanduser(typed)))  # noqa: PTH111  Path's raises for an unknown user
        if not (folder.is_absolute() and typed.isprintable()):
            raise forms.ValidationError(_("Give the whole path, like %(example)s.") % {"example": suggested_folder()})
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.TemporaryFile(dir=folder) as trial:
                trial.write(b"Vedette")
                trial.flush()
        except (FileExistsError, NotADirectoryError):
            raise forms.ValidationError(_("That is a file, not a folder.")) from None
        except OSError as error:
            cause = _("Vedette cannot write there (%(cause)s). Plug in the drive, or choose another folder.")
            raise forms.ValidationError(cause % {"cause": error.strerror}) from None
        return str(folder)


def suggested_folder() -> Path:
    """Beside Vedette's own folder, so that deleting that one spares it."""
    return settings.VEDETTE_HOME.parent / "vedette-backups"
