"""`python -m pyrules`, for where the `pyrules` command is not on PATH."""

from pyrules.cli import main

raise SystemExit(main())
