"""What later releases must honour, as the upgrade tests keep it."""

from pathlib import Path

KEPT = Path(__file__).resolve().parents[2] / "tests/upgrades/kept"
