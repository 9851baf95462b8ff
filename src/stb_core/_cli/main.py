"""The entry point: picks the command, and turns refusals into one line and an exit status."""

from __future__ import annotations

import argparse
import errno
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from itertools import takewhile
from typing import Any, NoReturn

from .. import __version__
from .._base.checks import one_of
from .._base.errors import OptionError, StbError
from .output import printable

# Each is a module with EXAMPLES, `add_arguments` and `run`. Only the one in use is imported.
COMMANDS = {
    "odds": "the chance to shut, the expected score and a chart of scores",
    "hint": "rank every choice on a board",
    "play": "play in the terminal",
    "match": "each seat's win chance in a match between CPUs",
    "versus": "the odds or a hint where the seats take turns roll by roll",
    "review": "the luck and the mistakes of a saved game",
    "rate": "the players' levels in saved games, and their costliest decisions",
    "compare": "rule sets side by side",
    "mistakes": "where a policy departs from the best play, and what that costs",
    "cheat-sheet": "a strategy short enough to remember, and what it loses",
    "study": "solve, explain, generate and print studies",
    "simulate": "play millions of turns, and compare them with the computed odds",
    "export": "write a strategy or conformance vectors for other programs",
    "engine": "answer JSON-RPC requests, for programs in any language",
}
_EXAMPLES = """\
stb odds --rules 1-12
stb hint --open 1,2,4,5 --roll 4+2
stb match hard normal --rounds 3
stb play --seed 1
stb odds --help"""

_REFUSED, _INTERRUPTED = 2, 130


class Parser(argparse.ArgumentParser):
    """Refuses in one line. Flags can't be abbreviated, so that a new one never breaks a script."""

    def __init__(self, *, examples: str = "", **options: Any) -> None:
        epilog = "".join(f"\n  {line}" for line in examples.splitlines())
        super().__init__(
            **options,
            allow_abbrev=False,
            epilog=epilog and f"examples:{epilog}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )

        self._typed: Sequence[str] = ()

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> tuple[Any, list[str]]:
        """Refuses what is left over here, since only an action's own parser knows its flags."""
        self._typed = args or ()
        parsed, left_over = super().parse_known_args(args, namespace)
        if left_over:
            self.error(f"unrecognized arguments: {' '.join(left_over)}")
        return parsed, left_over

    def error(self, message: str) -> NoReturn:
        raise OptionError(f"{self._mistyped_flag() or message} (see {self.prog} --help)")

    def _mistyped_flag(self) -> str | None:
        """It goes before any other complaint, which it may well have caused."""
        from difflib import get_close_matches

        known = self._option_string_actions
        names = [flag[2:] for flag in known if flag.startswith("--")]
        for word in takewhile(lambda word: word != "--", self._typed):
            flag = word.partition("=")[0]
            if re.fullmatch(r"--?[a-z][\w-]{1,40}", flag) and not {flag, flag[:2]} & known.keys():
                typed = flag.lstrip("-")
                begun = [name for name in names if name.startswith(typed)]
                for nearest in get_close_matches(typed, begun or names, 1, 0 if begun else 0.65):
                    return f"unrecognized arguments: {flag}: did you mean --{nearest}?"
        return None


def main(arguments: Sequence[str]) -> int:
    """Run a command, and return its exit status."""
    try:
        _dispatch(_tidied(arguments))
    except StbError as error:
        print("stb: error:", printable(" ".join(str(error).split())), file=sys.stderr)
        return _REFUSED
    except SystemExit as shown_help:
        return int(shown_help.code or 0)
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0


def run() -> NoReturn:
    """`main`, as a process."""
    _replace_closed_streams()
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    try:
        status = main(sys.argv[1:])
        sys.stdout.flush()
    except OSError as error:
        # Whatever is still buffered must not fail again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 0 if _is_closed_pipe(error) else 1
        if status:
            closed = "can't print: standard output is closed" if error.errno == errno.EBADF else ""
            with suppress(OSError):
                print(f"stb: error: {closed or error.strerror or error}", file=sys.stderr)
    sys.exit(status)


def _is_closed_pipe(error: OSError) -> bool:
    """Windows may report one as an invalid argument. Errors that name a file are no pipe's."""
    is_invalid = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return is_invalid or isinstance(error, BrokenPipeError)


def _replace_closed_streams() -> None:
    """Python makes a closed stream None.

    Its stand-in gives no input, drops messages or, for results, fails at the first write.
    """
    for name, access, mode in (
        ("stdin", os.O_RDONLY, "r"),
        ("stdout", os.O_RDONLY, "w"),
        ("stderr", os.O_WRONLY, "w"),
    ):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, access), mode))


def _dispatch(arguments: list[str]) -> None:
    if not arguments or arguments[0].startswith("-"):
        parser = _top_parser()
        parser.parse_args(arguments)
        parser.print_help()
        return
    name = one_of(arguments[0], COMMANDS, "command", OptionError)
    command = import_module(f".commands.{name.replace('-', '_')}", __package__)
    description = f"{COMMANDS[name][0].upper()}{COMMANDS[name][1:]}."
    parser = Parser(prog=f"stb {name}", description=description, examples=command.EXAMPLES)
    command.add_arguments(parser)
    command.run(parser.parse_args(arguments[1:]))


def _top_parser() -> Parser:
    width = max(map(len, COMMANDS)) + 2
    commands = "".join(f"\n  {name:{width}}{summary}" for name, summary in COMMANDS.items())
    parser = Parser(
        prog="stb",
        usage="stb COMMAND [options]",
        description=f"Shut the Box: exact odds, hints and play.\n\ncommands:{commands}",
        examples=_EXAMPLES,
    )
    parser.add_argument("--version", action="version", version=f"stb {__version__}")
    return parser


def _tidied(arguments: Sequence[str]) -> list[str]:
    """Accept --One_Die for --one-die, and a picture of a box that begins with a dash."""
    tidy, flag = [], ""
    for argument in arguments:
        if flag in ("--open", "--shut") and re.fullmatch(r"(?!--$)-[\W\d_xX]*", argument):
            argument = f" {argument}"  # argparse would take it for a flag.
        elif argument.startswith("-"):
            flag = argument = re.sub(r"^--[\w-]+", _folded, argument)
        tidy.append(argument)
    return tidy


def _folded(flag: re.Match[str]) -> str:
    return flag[0].lower().replace("_", "-")
