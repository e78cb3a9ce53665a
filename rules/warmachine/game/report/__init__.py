"""A view and its news as a report."""

from rules.warmachine.game.report.dispatch import SUMMARY, TITLE, figures, report

__all__ = ["SUMMARY", "TITLE", "figures", "report"]
