from rules.empires.diplomacy.events import PactOffered, PactProclaimed, PactSigned
from rules.empires.diplomacy.state import Bond, Pact


def sworn(state, a, b, terms, until=99, **more):
    """Puts in force a pact that `a` proposed."""
    pact = Pact(parties=(a, b), terms=terms, deadlines=until, offered=0, **more)
    for party in a, b:
        id = state.realms[party].next_id("P")
        PactOffered(realm=party, id=id, pact=pact).apply(state)
        PactSigned(realm=party, id=id, pact=pact, until=until).apply(state)
    if pact.is_public:
        PactProclaimed(bond=Bond(pact, until)).apply(state)
