from rules.empires.latecomers.gate import LATECOMERS

__all__ = ["LATECOMERS"]
