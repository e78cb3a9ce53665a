from rules.empires.parts import Words

WORDS = Words()
