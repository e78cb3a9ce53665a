from rules.empires.view import View


def caretaker(view: View) -> str:
    return ""
