"""The link that makes the first operator. Only the `serve` that printed it knows it."""

import secrets
import threading
import time
from dataclasses import dataclass

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from campaign.roster.models import Person
from campaign.roster.services import Contact, enrol, set_rights

DOUBLE_CLICK_SECONDS = 10


@dataclass(frozen=True)
class _Entry:
    browser: str
    operator: Person
    at: float


class Door:
    def __init__(self) -> None:
        self._token = secrets.token_urlsafe(24)
        self._lock = threading.Lock()
        self._is_spent = False  # for good, even if the site later loses its operator
        self._entry: _Entry | None = None

    @property
    def path(self) -> str:
        """The token is in the query, which the log blanks."""
        return f"{reverse('first-run')}?token={self._token}"

    def fits(self, token: str) -> bool:
        return constant_time_compare(token.encode(errors="replace"), self._token)

    def is_open(self) -> bool:
        if Person.objects.filter(is_operator=True).exists():
            self._is_spent = True
        return not self._is_spent

    def enter(self, contact: Contact, *, browser: str) -> Person | None:
        """The new operator, or None for whoever comes second.

        A double click is let in twice: the browser drops the first answer, and the session with it.
        """
        with self._lock:
            if self.is_open():
                with transaction.atomic():
                    set_rights(operator := enrol(contact), is_operator=True)
                self._is_spent, self._entry = True, _Entry(browser, operator, time.monotonic())
                return operator
            return self._entry.operator if self._entry and self.has_just_let_in(browser) else None

    def has_just_let_in(self, browser: str) -> bool:
        entry = self._entry
        if not (entry and browser and constant_time_compare(browser, entry.browser)):
            return False
        return time.monotonic() - entry.at < DOUBLE_CLICK_SECONDS
