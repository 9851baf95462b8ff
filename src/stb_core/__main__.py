"""`python -m stb_core` is the `stb` command."""

from ._cli.main import run

if __name__ == "__main__":
    run()
