"""The options of `stb play`, and the command in a real terminal."""

import datetime
import os
import select
import subprocess
import sys
from contextlib import suppress

import pytest
from play_pilot import GIVE_UP_SECONDS

import stb_core as stb
from stb_core import versus
from stb_core._cli.commands import play
from stb_core._cli.main import Parser


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("STB_DATA_DIR", str(tmp_path))


def opening_for(line):
    parser = Parser()
    play.add_arguments(parser)
    return play.opening_from(parser.parse_args(line.split()))


@pytest.mark.parametrize(
    ("line", "opening"),
    [
        ("", "menu"),
        ("--continue", "continue"),
        ("--studies", "basic"),
        ("--studies Advanced", "advanced"),
        ("--daily-study 2026-01-31", stb.daily_study(datetime.date(2026, 1, 31))),
    ],
)
def test_these_options_describe_no_game(line, opening):
    assert opening_for(line) == opening


@pytest.mark.parametrize(
    ("line", "game", "cpus"),
    [
        ("--seed 0", stb.Game(stb.Rules(), ["You"], seed=0), [None]),
        (
            "--seed 1 --cpu HARD;easy, --cpu hard --rounds 3",
            stb.Game(stb.Rules(), ["You", "Hard 1", "Easy", "Hard 2"], 3, 1),
            [None, "hard", "easy", "hard"],
        ),
        (
            "--seed 1 --players Red, Blue --rules the-300 --until 500",
            stb.Game(stb.Rules.preset("the-300"), ["Red", "Blue"], 1, 1, stb.UntilTotal(500)),
            [None, None],
        ),
        (
            "--seed 1 --players 2 --moves simple --elimination 45",
            stb.Game(stb.Rules(moves="simple"), 2, 1, 1, stb.Elimination(45)),
            [None, None],
        ),
        (
            "--seed 1 --players 2 --starting-totals 0,10",
            stb.Game(stb.Rules(), 2, seed=1, starting_totals=(0, 10)),
            [None, None],
        ),
        (
            "--versus Race --seed 1",
            versus.Game(versus.Race(), ["You", "Normal"], 1),
            [None, "normal"],
        ),
        (
            "--versus canoga --players 2 --max-tiles 4 --seed 1",
            versus.Game(versus.Canoga(stb.Rules(max_tiles=4)), 2, 1),
            [None, None],
        ),
        (
            "--first-to 2 --seed 1",
            stb.Game(stb.Rules(), ["You", "Normal"], seed=1, ending=stb.FirstTo(2)),
            [None, "normal"],
        ),
        ("--daily 2026-01-31", stb.Game.daily(datetime.date(2026, 1, 31), ["You"]), [None]),
    ],
)
def test_options_make_a_game(line, game, cpus):
    seated = opening_for(line)
    assert (seated.game.to_json(), list(seated.cpus)) == (game.to_json(), cpus)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("--seed 1", "needs a terminal"),
        ("--daily --starting-totals 5", "add only players, CPUs and rounds"),
        ("--cpu easy --starting-totals 5", "one total for each seat"),
        ("--cpu hrad", "did you mean 'hard'"),
        ("--players 0", "number of seats"),
        ("--players 1e9", "the limit is 64"),
        ("--rounds 0", "rounds must be"),
        ("--rounds 3 --until 50", "not both"),
        ("--daily tomorrow", "a date such as"),
        ("--daily --seed 1", "--daily fixes"),
        ("--daily --tiles 12", "--daily fixes"),
        ("--daily --real-dice", "the day's own dice"),
        ("--real-dice --seed 1", "only computer players use --seed"),
        ("--studies --real-dice", "starts no new game"),
        ("--studies advnced", "did you mean 'advanced'"),
        ("--daily-study 31/01/2026", "--daily-study takes a date"),
        ("--daily-study --tiles 12", "--daily-study starts no new game"),
        ("--versus rcae", "did you mean 'race'"),
        ("--versus shared --cpu easy hard", "Shared is for two seats"),
        ("--versus race --first-to 2", "leave out --first-to or --versus"),
        ("--versus race --daily", "leave out --daily or --versus"),
        ("--versus race --continue", "starts no new game"),
        ("--continue --rounds 3", "starts no new game"),
    ],
)
def test_refusals_are_one_line_and_store_nothing(cli, tmp_path, line, reason):
    result = cli("play", *line.split())
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert reason in result.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("line", ["--real-dice", "--real-dice --cpu easy --seed 1", "--rounds 2"])
def test_real_dice_are_for_those_who_ask(line):
    assert opening_for(line).has_real_dice == ("--real-dice" in line)


def test_a_missing_extra_is_named():
    program = "import sys; sys.modules['textual'] = None; from stb_core._cli.main import run; run()"
    result = subprocess.run([sys.executable, "-c", program, "play"], capture_output=True, text=True)
    assert result.returncode == 2
    assert " textual platformdirs filelock" in result.stderr


# An ordinary exit waits for a solver's threads, as it would for this one.
NEVER_ENDING_HINT = """
import os, threading, stb_core
from stb_core._cli.main import run

def hint(*arguments, **options):
    solver = threading.Thread(target=threading.Event().wait, daemon=False)
    solver.start()
    os.write(1, b"solving")
    solver.join()

stb_core.Game.hint = hint
run()
"""


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_q_quits_in_the_middle_of_a_solve_on_an_ascii_terminal(tmp_path):
    ours, theirs = os.openpty()
    settings = {"TERM": "xterm", "PYTHONIOENCODING": "ascii", "COLUMNS": "80", "LINES": "24"}
    process = subprocess.Popen(
        [sys.executable, "-c", NEVER_ENDING_HINT, "play", "--seed", "1"],
        stdin=theirs, stdout=theirs, stderr=theirs, env=os.environ | settings,
    )  # fmt: skip
    os.close(theirs)
    shown = bytearray()

    def read_until(text):
        while text not in shown:
            assert select.select([ours], [], [], GIVE_UP_SECONDS)[0], bytes(shown)
            shown.extend(chunk := os.read(ours, 65_536))
            if not chunk:
                raise OSError("the terminal has closed")

    try:
        for text, key in [(b"Press R to roll", b"r"), (b"? = 7", b"h"), (b"solving", b"q")]:
            read_until(text)
            os.write(ours, key)
        with suppress(OSError):
            read_until(b"the end of the output")
        assert process.wait(GIVE_UP_SECONDS) == 0
    finally:
        process.kill()
        os.close(ours)
    assert b"+---+" in shown
    assert b"\x1b[?1049l" in shown  # The screen is handed back.
    assert len(list(tmp_path.glob("games/*.json"))) == 1
