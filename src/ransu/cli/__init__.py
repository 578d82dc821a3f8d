"""The `ransu` command: it reads the flags, asks a question and prints its report."""

import os
import sys
from collections.abc import Sequence

import click

from ransu.cli import terminal
from ransu.cli.commands import Menu, split_language
from ransu.cli.complaints import complaint
from ransu.errors import InputError
from ransu.i18n import speaking

BAD_INPUT = 2
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    # The solvers multiply small matrices, which threads only slow down.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    language = None
    try:
        language, words = split_language(sys.argv[1:] if arguments is None else arguments)
        with speaking(language):
            Menu().main(words, "ransu", standalone_mode=False, windows_expand_args=False)
    except (InputError, click.UsageError) as error:
        with speaking(language):
            terminal.complain(f"ransu: {complaint(error)}")
        return BAD_INPUT
    except (KeyboardInterrupt, click.Abort):
        return INTERRUPTED
    return 0
