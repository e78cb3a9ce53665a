"""Why a submission may be turned down whole."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from rules.kernel.sheets import MAX_LINES


class Refused(Exception):
    """Nothing of the submission was applied. The text says why, in the holder's language."""


class TurnClosed(Refused):
    pass


class CampaignOver(Refused):
    pass


class SheetLocked(Refused):
    pass


class TooLong(Refused):
    pass


def check_length(lines: Sequence[str]) -> None:
    if sum(1 for line in lines if line.strip()) > MAX_LINES:
        raise TooLong(_("A mail may hold at most %(most)s lines. None of these was read.") % {"most": MAX_LINES})
