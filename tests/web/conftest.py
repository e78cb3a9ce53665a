import re

import pytest


@pytest.fixture
def demo(never_run):
    """The one link that the demo prints."""
    server = never_run.start("serve", "--demo", "--port", "0", "--smtp-port", "0")
    [link] = re.findall(r"http\S+", "".join(server.stdout.readline() for _line in range(3)))
    return link
