from rules.kernel.verbs import Verb

VERBS: tuple[Verb, ...] = ()
