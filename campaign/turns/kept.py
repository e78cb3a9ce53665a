"""Every receipt is kept, by whatever way its lines came."""

from datetime import datetime

from django.db.models import QuerySet

from campaign.roster.models import Seat
from campaign.turns.models import KeptReceipt, Opening
from campaign.turns.receipts import Receipt
from campaign.turns.storing import as_json


def keep(receipt: Receipt, seat: Seat, opening: Opening, at: datetime, key: str = "", digest: str = "") -> Receipt:
    KeptReceipt.objects.create(
        seat=seat, opening=opening, at=at, via=receipt.via, text=as_json(receipt), key=key, digest=digest
    )
    return receipt


def receipts_of(seat: Seat, opening: Opening | None = None) -> QuerySet[KeptReceipt]:
    """The latest first. They quote what was written, so an earlier holder's are left out."""
    kept = KeptReceipt.objects.filter(seat=seat).select_related("opening").order_by("-number")
    kept = kept.filter(at__gte=seat.handed_over_at) if seat.handed_over_at else kept
    return kept.filter(opening=opening) if opening else kept
