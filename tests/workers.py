"""How the tests are shared out among workers."""

import re

from xdist.scheduler import LoadFileScheduling

# Each parameter of these is a game of its own, and one worker would take minutes over them all.
BY_GAME = ("tests/conformance/",)


def lot_of(test_id):
    """A file's tests share games and browsers, so they go together to one worker."""
    file, _, test = test_id.partition("::")
    game = re.search(r"\[(.+?)(-\d+)?\]$", test) if file.startswith(BY_GAME) else None  # less any seed
    return f"{file} {game[1]}" if game else file


class Lots(LoadFileScheduling):
    def _split_scope(self, nodeid):
        return lot_of(nodeid)
