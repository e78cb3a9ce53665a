import tempfile
from pathlib import Path

import pytest

from tests.mail.doors.dovecot import Dovecot


@pytest.fixture
def dovecot():
    # Not pytest's folder: only its owner may enter it, and its name is too long for a socket's.
    with tempfile.TemporaryDirectory(prefix="dovecot-", ignore_cleanup_errors=True) as folder:
        server = Dovecot(Path(folder))
        server.start()
        yield server
        server.stop()
