from rules.empires.counsel import Counsel

COUNSEL = Counsel()
