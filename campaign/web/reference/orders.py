"""Help for every order of a game, with no campaign to ask."""

from dataclasses import dataclass

from campaign.turns.receipts import HelpEntry
from campaign.turns.verbs import common_verbs, help_entry
from rules.kernel.game import AnyRuleset
from rules.kernel.languages import all_of, spoken
from rules.kernel.parser import Parser
from rules.kernel.verbs import Verb
from rules.kernel.words import key


@dataclass(frozen=True)
class OrderHelp:
    verb: Verb
    entry: HelpEntry
    when: str  # empty if it is always open
    is_common: bool  # to all games

    @property
    def other_name(self) -> str:
        """In the language that is not being spoken, if it differs."""
        word = self.verb.word
        return next((name for name in (word.en, word.fr) if name != self.entry.verb), "")

    @property
    def sort_key(self) -> str:
        return key(self.entry.verb)

    @property
    def usage(self) -> list[list[str]]:
        """Each form, cut between its choices: that is where a narrow screen may break it."""
        return [form.split("|") for form in self.entry.usage]


def order_help(ruleset: AnyRuleset) -> list[OrderHelp]:
    common = common_verbs(ruleset)
    parser = Parser([verb for verb in (*common, *ruleset.verbs) if verb.forms])
    return [
        OrderHelp(
            verb,
            help_entry(verb, lambda line: parser.stored(line).written(spoken())),
            all_of(name() for kind, name in ruleset.step_names.items() if kind in verb.when),
            verb in common,
        )
        for verb in (*ruleset.verbs, *common)
    ]
