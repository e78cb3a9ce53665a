from datetime import UTC, datetime
from unittest.mock import Mock

from campaign.mail.imap.folder import Folder


def test_a_server_may_write_utc_with_a_minus():
    client = Mock()
    client.response.return_value = "UIDVALIDITY", [b"1"]
    client.uid.return_value = "OK", [(b'1 (INTERNALDATE " 9-Mar-2026 18:00:00 -0000" RFC822.SIZE 9', b"From: a\r\n")]
    assert Folder(client).listed(1).arrived_at == datetime(2026, 3, 9, 18, tzinfo=UTC)
