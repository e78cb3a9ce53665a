"""The service's own verbs, which every ruleset has."""

from collections.abc import Callable, Sequence

from django.utils.translation import gettext as _

from campaign.roster import preferences, wishes
from campaign.turns.receipts import HelpEntry
from rules.kernel.game import AnyRuleset
from rules.kernel.help import usage
from rules.kernel.sheets import CLEAR, Desk, cancel_verb
from rules.kernel.verbs import NO, YES, Choice, Number, Param, Verb, Word

# What follows SAY is free text, which the order parser must never see: `messages` reads it.
SAY = Verb(
    Word("SAY", "DIRE"),
    (),
    lambda: _(
        "Sends a message at once, or an anonymous letter to the next gazette. For a long one, "
        "end the first line at the colon, and close the message with END on a line of its own."
    ),
)
READY = Verb(
    Word("READY", "PRÊT", "PRÊTE", "PRÊTS"),
    ((), (Param("answer", Choice(NO, YES)),)),
    lambda: _("Lets the turn close early once everyone is ready. Your orders count with or without it."),
)
STATUS = Verb(Word("STATUS", "ÉTAT", "STATUT"), ((),), lambda: _("Shows your sheet and the deadline."))
REPORT = Verb(
    Word("REPORT", "RAPPORT"),
    ((Param("turn", Number(), optional=True),), (Param("turn", Number(), label=Word("TURN", "TOUR")),)),
    lambda: _("Sends your latest report again, or that of the turn you name."),
)
CONFIRM = Verb(
    Word("CONFIRM", "CONFIRMER", "CONFIRME"), ((),), lambda: _("Accepts what the mail that you answer asked about.")
)
HELP = Word("HELP", "AIDE")
# The order parser sees none of these either: `petitions` and the roster's `wishes` read them.
EXTEND = Verb(
    Word("EXTEND", "PROLONGER"),
    (),
    lambda: _(
        "Moves this turn's deadline for everyone, out of your own allowance of extra time. "
        "Give the whole length that you want for the turn: asking twice spends once."
    ),
)
RESIGN = Verb(
    Word("RESIGN", "ABANDONNER"), (), lambda: _("Gives up your seat for good. You are asked to confirm it first.")
)
SET = Verb(preferences.SET, (), lambda: _("Chooses how Vedette writes to you, in all your campaigns."))
SETTINGS = Verb(wishes.SETTINGS, (), lambda: _("Shows your settings and your addresses."))
ADDRESS = Verb(
    wishes.ADDRESS,
    (),
    lambda: _("Alone, lists the addresses that you can write from. A new one counts once it has answered CONFIRM."),
)
PERSONAL = SET, SETTINGS, ADDRESS


def service_verbs(ruleset: AnyRuleset) -> tuple[Verb, ...]:
    """Those that the order parser reads."""
    others: tuple[Verb, ...] = (*ruleset.verbs, cancel_verb(ruleset.verbs), CLEAR, SAY, READY, STATUS, REPORT, CONFIRM)
    others += (EXTEND, RESIGN, *PERSONAL)
    topic = Choice(*(verb.word for verb in others), HELP, noun=lambda: _("verb"))
    help = Verb(HELP, ((Param("verb", topic, optional=True),),), lambda: _("Explains every order, or just one."))
    return READY, STATUS, help, REPORT, CONFIRM


def common_verbs(ruleset: AnyRuleset) -> tuple[Verb, ...]:
    """All that a player may write besides the game's own."""
    return cancel_verb(ruleset.verbs), CLEAR, SAY, *service_verbs(ruleset), EXTEND, RESIGN, *PERSONAL


def help_entries(desk: Desk, topics: Sequence[str] = ()) -> tuple[HelpEntry, ...]:
    """For the verbs named in English; with none, for all that can be given this turn."""
    common = common_verbs(desk.ruleset)
    if topics:
        verbs = [verb for verb in (*desk.ruleset.verbs, *common) if verb.name in topics]
    else:
        verbs = [*desk.open_verbs, *common]
    return tuple(help_entry(verb, desk.spell) for verb in verbs)


def help_entry(verb: Verb, spell: Callable[[str], str]) -> HelpEntry:
    return HelpEntry(str(verb.word), _usage(verb), verb.help(), tuple(map(spell, verb.examples)))


def _usage(verb: Verb) -> tuple[str, ...]:
    if verb is SAY:
        return (
            _("SAY TO player, player: text"),
            _("SAY TO ALL: text"),
            _("SAY TO REFEREE: text"),
            _("SAY ANONYMOUSLY: text"),
        )
    if verb is READY:
        return (f"{verb.word} [{NO}]",)
    if verb is REPORT:
        return (_("REPORT [turn]"),)
    if verb is EXTEND:
        return _("EXTEND 2d"), _("EXTEND 12h")
    if verb is SET:
        return tuple(preference.usage for preference in preferences.PREFERENCES)
    if verb is ADDRESS:
        return wishes.address_usage()
    return tuple(usage(verb)) if verb.forms else (str(verb.word),)
