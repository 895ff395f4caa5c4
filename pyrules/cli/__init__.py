"""The `pyrules` command. This package is left out of the browser's wheel."""

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from pyrules.cli.bundle import bundle
from pyrules.cli.call import call
from pyrules.cli.check import check
from pyrules.cli.errors import CommandError
from pyrules.cli.install import install
from pyrules.cli.new import new
from pyrules.cli.play import USUAL_PORT, play
from pyrules.errors import RulesError

REFUSED = 2
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Cyrillic path must not crash a console that cannot show it.
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = vars(_parser().parse_args(argv))
    try:
        arguments.pop("command")(**arguments)
    except (CommandError, RulesError) as refusal:
        return _refuse(str(refusal))
    except OSError as error:
        reason = error.strerror or str(error)
        return _refuse(f"{error.filename}: {reason}" if error.filename else reason)
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _refuse(message: str) -> int:
    print(message, file=sys.stderr)
    return REFUSED


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "pyrules", description="House rules for D&D 5e and New World of Darkness."
    )
    commands = parser.add_subparsers(required=True)

    command = commands.add_parser("play", help="open the stand-alone table in a browser")
    command.set_defaults(command=play)
    command.add_argument(
        "--port",
        type=int,
        default=USUAL_PORT,
        metavar="N",
        help="each port has its own saved campaign; 0 picks a free one (default: %(default)s)",
    )
    command.add_argument("--no-browser", action="store_true", help="only print the address")
    command.add_argument(
        "--pack",
        dest="packs",
        action="append",
        type=_path,
        default=[],
        metavar="FILE",
        help="a rule's .py file, or a pack's wheel; may be given more than once",
    )

    command = commands.add_parser("new", help="write a small working rule, and a test of it")
    command.set_defaults(command=new)
    command.add_argument("name", metavar="NAME", help="such as lucky_shot")
    command.add_argument("--game", required=True, choices=["dnd5e", "nwod"])

    command = commands.add_parser("check", help="load a rule, and name any mistake in it")
    command.set_defaults(command=check)
    command.add_argument("file", type=_path, metavar="FILE", help="a .py file, or a pack's wheel")

    command = commands.add_parser("install", help="put the module into Foundry VTT")
    command.set_defaults(command=install)
    command.add_argument(
        "--data", type=_path, metavar="DIR", help="Foundry's user data folder (default: find it)"
    )

    command = commands.add_parser("bundle", help="write the Foundry module as a zip")
    command.set_defaults(command=bundle)
    command.add_argument("file", type=_path, metavar="FILE.zip")
    command.add_argument(
        "--base-url",
        metavar="URL",
        help="where you will publish the zip, and the module.json written beside it",
    )

    command = commands.add_parser("call", help="ask the rules one question, in JSON")
    command.set_defaults(command=call)
    command.add_argument("op", metavar="OP", help="such as grid.measure")
    command.add_argument(
        "file", nargs="?", type=_path, metavar="FILE", help="the params (default: standard input)"
    )
    return parser


def _path(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("must not be empty")
    # Windows shells leave the tilde to the program.
    return Path(text).expanduser() if text.startswith(("~/", "~\\")) else Path(text)
