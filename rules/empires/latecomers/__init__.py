from rules.kernel.latecomers import Latecomers

LATECOMERS: Latecomers | None = None
