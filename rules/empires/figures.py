from rules.empires.view import View
from rules.kernel.extras import Figure


def figures(view: View) -> list[Figure]:
    return []
