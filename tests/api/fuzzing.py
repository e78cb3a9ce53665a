"""Hooks for Schemathesis. They give well-formed writes what cannot be guessed, so that their text is read."""

import gc
import os
from itertools import count

import schemathesis

gc.set_threshold(50_000, 20, 20)

keys, sheet = count(), {"revision": 0}


@schemathesis.hook
def before_call(context, case, kwargs):
    if case.meta.generation.mode.is_negative or not isinstance(case.body, dict):
        return
    real = {"opening": os.environ["OPENING"], "to": ["S2"], **sheet}
    case.body = {name: real.get(name, value) for name, value in case.body.items()}
    if "Idempotency-Key" in case.headers:
        case.headers["Idempotency-Key"] = f"key-{next(keys)}"


@schemathesis.hook
def after_call(context, case, response):
    if response.status_code == 200 and "/sheet/" in case.path and "revision" in response.json():
        sheet["revision"] = response.json()["revision"]
