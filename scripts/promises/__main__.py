"""Records what is new among the promises: `python -m scripts.promises`. It never rewrites an old one."""

import os
import sys

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from scripts.promises import KEPT, events, surface  # noqa: E402

KEPT.mkdir(exist_ok=True)
stored, codec = events.read(), events.present_codec()
promised, public = surface.read(), surface.present()
if broken := [*events.breaches(stored, codec), *(f"Gone: {line}" for line in sorted(promised - public))]:
    sys.exit("\n".join(broken))
new = events.unrecorded(stored, codec)
events.write([*stored, *new])
surface.write(public)
print(f"Recorded {len(new)} events and {len(public - promised)} public facts.")
