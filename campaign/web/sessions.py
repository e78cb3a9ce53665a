"""Django's database sessions, each filed under its person."""

from typing import Any

from django.contrib.sessions.backends import db

from campaign.roster.models import Session
from campaign.web.access import SESSION_KEY


class SessionStore(db.SessionStore):
    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session

    def create_model_instance(self, data: dict[str, Any]) -> Session:
        return Session(
            session_key=self._get_or_create_session_key(),  # type: ignore[attr-defined]
            session_data=self.encode(data),
            expire_date=self.get_expiry_date(),
            person_id=data.get(SESSION_KEY),
        )
