"""Every part's words, together."""

from collections import ChainMap
from dataclasses import fields

from rules.empires import month_words as month
from rules.empires.diplomacy import words as diplomacy
from rules.empires.economy import words as economy
from rules.empires.espionage import words as espionage
from rules.empires.founding import words as founding
from rules.empires.magic import words as magic
from rules.empires.parts import Words
from rules.empires.sea import words as sea
from rules.empires.war import words as war
from rules.empires.winter import words as winter

PARTS = tuple(part.WORDS for part in (month, war, sea, magic, winter, economy, diplomacy, espionage, founding))
WORDS = Words(*(ChainMap(*(getattr(words, field.name) for words in PARTS)) for field in fields(Words)))
