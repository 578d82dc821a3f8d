"""Runs a folder of Final Fantasy V test vectors through the engine.

    python scripts/check_vectors.py DIR [FILE ...]

Prints `FILE: N of M` for each file, and its first difference. Exits 0 only if every row matches.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path

from vectors.files import check_lines, lines_of, vector_files

ROWS_AT_A_TIME = 200


def main() -> int:
    parser = argparse.ArgumentParser(description="Check the FF5 engine against test vectors.")
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("names", nargs="*", metavar="FILE", help="check only these files of DIR")
    arguments = parser.parse_args()
    paths = [arguments.folder / name for name in arguments.names] or vector_files(arguments.folder)
    if not paths:
        parser.error(f"there are no vector files in {arguments.folder}")
    for path in paths:
        if not path.is_file():
            parser.error(f"{path} is not a file")
    with ProcessPoolExecutor() as pool:
        verdicts = [_report(path, pool) for path in paths]
    return 0 if all(verdicts) else 1


def _report(path: Path, pool: ProcessPoolExecutor) -> bool:
    try:
        lines = lines_of(path)
    except (OSError, EOFError, ValueError) as error:
        print(f"{path.name}: cannot be read: {error}")
        return False
    batches = [lines[at : at + ROWS_AT_A_TIME] for at in range(0, len(lines), ROWS_AT_A_TIME)]
    results = [result for batch in pool.map(check_lines, repeat(path), batches) for result in batch]
    differences = [(row, result) for row, result in enumerate(results, 1) if result]
    print(f"{path.name}: {len(lines) - len(differences)} of {len(lines)}", flush=True)
    if differences:
        print("  row {}: {}".format(*differences[0]), flush=True)
    return bool(lines) and not differences


if __name__ == "__main__":
    sys.exit(main())
