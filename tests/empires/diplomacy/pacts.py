from rules.empires.diplomacy.state import Pact


def sworn(state, a, b, terms):
    state.treaties.pacts.append(Pact(parties=(a, b), terms=terms, until=99))
