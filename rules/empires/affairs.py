from rules.empires.view import View
from rules.kernel.extras import Affair


def affairs(view: View) -> list[Affair]:
    return []
