"""The `queens` command."""

import signal
import sys

from . import _native


def main() -> int:
    # The command deals with Ctrl-C itself.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["queens", *sys.argv[1:]], sys.argv[0])
