"""What each person chooses about their mail, as data. Mail, help and the command line are all made from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaign.roster.locales import nearest_zone, read_language, read_zone
from campaign.roster.models import Person
from rules.kernel.languages import one_of
from rules.kernel.verbs import Word
from rules.kernel.words import key

Value = str | bool


@dataclass(frozen=True)
class Preference:
    word: Word
    field: str  # of Person
    choices: Mapping[Value, Word]  # none for the time zone
    meaning: Callable[[Person], str]

    @property
    def usage(self) -> str:
        return f"{SET} {self.word} {'|'.join(map(str, self.choices.values())) or 'Europe/Paris'}"

    def spelt(self, person: Person) -> str:
        value = getattr(person, self.field)
        return str(self.choices.get(value, value))

    def read(self, text: str) -> Value:
        """Raises ValueError, which says what to write instead."""
        for value, word in self.choices.items():
            if key(text) in word.keys:
                return value
        try:
            if self is LANGUAGE:
                return read_language(text)
            if self is ZONE:
                return read_zone(text.replace(" / ", "/").replace(" ", "_"))
        except ValueError:
            pass
        if self.choices:
            raise ValueError(_("Use %(choices)s.") % {"choices": one_of(map(str, self.choices.values()))})
        if near := nearest_zone(text):
            raise ValueError(_("Did you mean %(order)s?") % {"order": near})
        raise ValueError(_("Use the name of a time zone, such as Europe/Paris."))


def _mail(person: Person) -> str:
    return _("Your mail comes formatted, in HTML.") if person.takes_html else _("Your mail comes as plain text.")


def _messages(person: Person) -> str:
    if person.messages == Person.Messages.DAILY:
        return _("Other players' messages reach you together, once a day.")
    if person.messages == Person.Messages.WITH_REPORT:
        return _("Other players' messages reach you with the turn's report.")
    return _("Other players' messages reach you at once.")


def _reminders(person: Person) -> str:
    if person.takes_reminders:
        return _("You are reminded before a deadline when you owe orders.")
    return _("You are not reminded of deadlines.")


def _digest(person: Person) -> str:
    if person.takes_digest:
        return _("One mail a day lists what is due in all your campaigns, in place of reminders.")
    return _("You get no daily digest.")


SET = Word("SET", "RÉGLER", "RÉGLAGE", "DÉFINIR")
_YES_OR_NO: dict[Value, Word] = {True: Word("YES", "OUI", "ON"), False: Word("NO", "NON", "OFF")}

LANGUAGE = Preference(
    Word("LANGUAGE", "LANGUE"),
    "language",
    {"en": Word("en"), "fr": Word("fr")},
    lambda person: (
        _("Vedette writes to you in French.") if person.language == "fr" else _("Vedette writes to you in English.")
    ),
)
ZONE = Preference(
    Word("ZONE", "FUSEAU", "TIME ZONE", "FUSEAU HORAIRE"),
    "zone",
    {},
    lambda person: _("Times are given in the time zone %(zone)s.") % {"zone": person.zone},
)
PREFERENCES = (
    LANGUAGE,
    ZONE,
    Preference(
        Word("MAIL", "COURRIEL", "EMAIL", "COURRIER", "FORMAT"),
        "takes_html",
        {False: Word("PLAIN", "TEXTE", "TEXT", "PLAIN TEXT", "TEXTE BRUT"), True: Word("HTML")},
        _mail,
    ),
    Preference(
        Word("MESSAGES", "MESSAGES", "MESSAGE"),
        "messages",
        {
            Person.Messages.AT_ONCE: Word("NOW", "IMMÉDIATS", "AT ONCE", "IMMÉDIAT", "MAINTENANT"),
            Person.Messages.DAILY: Word("DAILY", "QUOTIDIENS", "QUOTIDIEN"),
            Person.Messages.WITH_REPORT: Word("REPORT", "RAPPORT", "WITH REPORT", "AVEC RAPPORT", "AVEC LE RAPPORT"),
        },
        _messages,
    ),
    Preference(Word("REMINDERS", "RAPPELS", "REMINDER", "RAPPEL"), "takes_reminders", _YES_OR_NO, _reminders),
    Preference(Word("DIGEST", "RÉSUMÉ", "RÉCAPITULATIF"), "takes_digest", _YES_OR_NO, _digest),
)


def set_preference(person: Person, preference: Preference, value: Value) -> None:
    """`value` comes from `preference.read`."""
    setattr(person, preference.field, value)
    person.save(update_fields=[preference.field])
