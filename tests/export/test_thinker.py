"""The package's worker in Chromium, with and without a bundler."""

import re
import shutil
import subprocess

import pytest
from browser import needs_chromium, page, tab  # noqa: F401
from paths import PROJECT

pytestmark = needs_chromium

VITE = PROJECT / "js" / "node_modules" / ".bin" / "vite"
PRELUDE = """
const { Game, StbError, createBox } = await import("/js/src/index.js");
const { Thinker } = await import("/js/src/worker/thinker.js");
const thinker = new Thinker();
const newGame = () => new Game(createBox("standard"), { players: 2, seed: 42 });
const game = newGame();
const endless = new Game(createBox("double-shutter"), { players: 2, rounds: 7, seed: 42 });
const failure = (promise) => promise.then(() => null, (error) =>
    [error instanceof StbError ? "StbError" : error.name, error.message]);
"""


@pytest.fixture
def run(page):  # noqa: F811
    return lambda code: page.evaluate(f"async () => {{ {PRELUDE} {{ {code} }} }}")


def test_it_answers_as_the_game_itself_does(run):
    ours, theirs = run("""
        const twin = newGame();
        const found = [await thinker.step(game, "hard")];
        found.push(await thinker.hint(game, { goal: "shut" }));
        found.push(await thinker.choose(game, "easy"), await thinker.playTurn(game, "hard"));
        found.push(await thinker.playTurn(game, "random"), await thinker.review(game), game.save());
        return [found, [twin.step("hard"), twin.hint({ goal: "shut" }), twin.choose("easy"),
            twin.playTurn("hard"), twin.playTurn("random"), twin.review(), twin.save()]];
    """)
    assert ours == theirs


def test_its_hint_says_why_not(run):
    ours, theirs, refusal = run("""
        game.enterRoll([5, 4]);
        const hints = [await thinker.hint(game), game.hint()];
        const asked = hints.map((hint) => [[9], [5, 4], [2, 4, 3]].map(hint.whyNot));
        return [...asked, await failure((async () => hints[0].whyNot([8]))())];
    """)
    assert ours == theirs
    assert [one and one["facts"]["other"] for one in ours] == [None, ["5", "4"], ["4", "3", "2"]]
    assert refusal[0] == "StbError"


def test_a_move_function_reaches_the_worker_as_its_table(run):
    ours, theirs = run("""
        const box = createBox({ tiles: 6, moves: (roll, tiles) => tiles.length === 2 });
        const game = new Game(box, { seed: 1 });
        game.roll();
        return [await thinker.hint(game), game.hint()];
    """)
    assert ours == theirs
    assert len(ours["options"]) == 15


def test_cancelling_ends_the_work_and_spares_the_other_questions(run):
    outcome = run("""
        let ended = 0;
        const counting = new Thinker(() => Object.assign(
            new Worker("/js/src/worker/worker.js", { type: "module" }),
            { terminate() { ended++; Worker.prototype.terminate.call(this) } }));
        const [busy, waiting] = [new AbortController(), new AbortController()];
        const asked = [busy, waiting].map(({ signal }) =>
            failure(counting.step(endless, "hard", { signal })));
        const spared = counting.choose(game, "hard");
        waiting.abort();
        const endedForWaiting = ended;
        busy.abort();
        const names = (await Promise.all(asked)).map(([name]) => name);
        return [names, endedForWaiting, ended, await spared, endless.actions.length];
    """)
    assert outcome == [["AbortError"] * 2, 0, 1, 2, 0]


def test_closing_cancels_everything_and_counts_no_hint(run):
    outcome = run("""
        const asked = failure(thinker.hint(endless));
        thinker.close();
        return [(await asked)[0], endless.hintsUsed, await thinker.choose(game, "normal")];
    """)
    assert outcome == ["AbortError", [0, 0], 2]


def test_an_answer_for_a_game_that_moved_on_is_not_played(run):
    outcome = run("""
        const asked = failure(thinker.step(game, "hard"));
        game.roll();
        return [await asked, game.actions.length];
    """)
    assert outcome == [["StbError", "the game moved on during the thinking"], 1]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ('thinker.step(game, "expert")', "expert"),
        ("thinker.step(game, () => 2)", "a function can't be sent"),
        ("thinker.hint(game, { gaol: 'shut' })", "gaol"),
        ("thinker.hint(game.box)", "must be a Game"),
        ('new Thinker(() => new Worker("/lost.js")).hint(game)', "the worker failed"),
        ("new Thinker(() => new Worker()).hint(game)", "the worker can't start"),
    ],
)
def test_a_refusal_names_its_cause(run, call, cause):
    kind, message = run(f"return failure({call})")
    assert (kind, cause in message) == ("StbError", True), message


@pytest.mark.skipif(not VITE.exists(), reason="needs `npm install` in js")
def test_the_manuals_example_built_with_vite(page, tmp_path):  # noqa: F811
    package = tmp_path / "node_modules" / "shut-the-box-core"
    shutil.copytree(PROJECT / "js" / "src", package / "src")
    shutil.copy(PROJECT / "js" / "package.json", package)
    manual = (PROJECT / "docs" / "web.md").read_text("utf-8")
    example = re.search(r"```javascript\n(.*?)```", manual, re.DOTALL)[1]
    report = "document.body.innerHTML = `<p>${game.turns.length} ${game.hintsUsed}</p>`;"
    (tmp_path / "index.html").write_text(f'<script type="module">{example}{report}</script>')
    subprocess.run([VITE, "build", "--base=/app/"], cwd=tmp_path, check=True, capture_output=True)

    def serve(route):
        route.fulfill(path=tmp_path / "dist" / route.request.url.split("/app/")[1])

    page.route("**/app/**", serve)
    page.goto("/app/index.html")
    assert page.inner_text("p") == "2 0,1"
