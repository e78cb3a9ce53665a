from msgspec.structs import replace


def run(position, phase, *orders, blue=(), green=(), dice=()):
    """One phase that takes the sheets, from canonical lines. The first turn's report has no news, so a turn passes."""
    position.state.now = replace(position.state.now, turn=position.state.now.turn + 1)
    position.look()
    lines = {"S1": orders, "S2": blue, "S3": green}
    sheets = {seat: position.game.orders(lines[seat]) for seat in position.state.realms}
    return position.run(lambda scripted: phase(position.state, sheets, scripted), dice)
