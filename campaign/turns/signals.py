from django.db import transaction
from django.dispatch import Signal

# Wakes the heartbeat, which sits above every package that makes work for it.
work_waiting = Signal()
# Sent with `by` and `had_leapt`, in the transaction of the beat that notices it.
clock_set_back = Signal()


def announce_work() -> None:
    """Sends the signal on commit: any sooner, and the heartbeat would look and find nothing."""
    transaction.on_commit(lambda: work_waiting.send(sender=None), robust=True)
