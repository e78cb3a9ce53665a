"""doctor"""

from argparse import ArgumentParser
from typing import Any

from campaign.management import common


def add_arguments(parser: ArgumentParser) -> None: ...


def run(command: common.Command, **_: Any) -> None: ...
