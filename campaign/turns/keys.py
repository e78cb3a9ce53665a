"""Idempotency keys, by which a request that comes twice acts once."""

import json
from hashlib import sha256

from campaign.turns.refusals import Refused


class KeyReused(Refused):
    """The key has already been used for something else."""


def digest_of(value: object) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()
