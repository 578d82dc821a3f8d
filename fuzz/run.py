"""Fuzz one of ransu's parsers with atheris (`pip install atheris`), from an editable install.

    python fuzz/run.py                                  lists the parsers
    python fuzz/run.py files.toml -max_total_time=180   further flags go to libFuzzer

A parser may raise InputError. Anything else, or an input that takes over 10 s, is a finding.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["ransu", "targets"]):
    from targets import all_targets

    TARGETS = all_targets()


def main(name: str = "", *flags: str) -> None:
    if name not in TARGETS:
        sys.exit("\n".join(TARGETS))
    target = TARGETS[name]
    corpus = Path(tempfile.mkdtemp(prefix="ransu-fuzz-"))
    for n, seed in enumerate(target.seeds):
        (corpus / str(n)).write_bytes(seed.encode())
    settings = ["-timeout=10", f"-artifact_prefix={corpus}/"]
    atheris.Setup([sys.argv[0], str(corpus), *settings, *flags], target.run)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
