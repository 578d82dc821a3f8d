"""`python -m ransu`, for where the `ransu` command is not on the path."""

from ransu.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
