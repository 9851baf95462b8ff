"""`stb engine`: JSON-RPC 2.0 on standard input and output."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace

from ..._engine.methods import METHODS, schema
from ..._engine.protocol import serve
from .. import output

EXAMPLES = """\
stb engine
stb engine --schema
echo '{"jsonrpc": "2.0", "id": 1, "method": "hint", "params": {"roll": [4, 5]}}' | stb engine"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--schema", action="store_true", help="print the JSON Schema of every method, and stop"
    )


def run(arguments: Namespace) -> None:
    if arguments.schema:
        output.print_json(schema({}))
        return
    if sys.stdin.isatty():
        print("Waiting for JSON-RPC requests, one a line. Ctrl-C stops.", file=sys.stderr)
    serve(METHODS, sys.stdin.buffer, sys.stdout.buffer)
