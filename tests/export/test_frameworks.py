"""The package in the real frameworks: in their state, and in the manual's components."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from browser import needs_chromium, page, tab  # noqa: F401
from node_module import needs_node
from paths import PROJECT

MODULES = PROJECT / "js" / "node_modules"
MANUAL = (PROJECT / "docs" / "javascript.md").read_text("utf-8")

pytestmark = [
    needs_node,
    pytest.mark.skipif(not (MODULES / "vue").exists(), reason="needs `npm install` in js"),
]

CONFIG = """
import { svelte } from "@sveltejs/vite-plugin-svelte";
import vue from "@vitejs/plugin-vue";

// React's StrictMode only does its checks in development.
const define = { "process.env.NODE_ENV": '"development"' };
export default { plugins: [svelte(), vue()], define, base: "/app/" };
"""
COMPONENTS = """
import { StrictMode, createElement } from "react";
import { createRoot } from "react-dom/client";
import { mount } from "svelte";
import { createApp } from "vue";
import InReact from "./example.jsx";
import InSvelte from "./example.svelte";
import InVue from "./example.vue";

const [react, vue, svelte] = document.querySelectorAll("div");
createRoot(react).render(createElement(StrictMode, null, createElement(InReact)));
createApp(InVue).mount(vue);
mount(InSvelte, { target: svelte });
"""
HEAD_TO_HEAD = """
import * as versus from "shut-the-box-core/versus";

const race = new versus.Game(versus.race(), { seed: 42 });
document.body.append((await thinker.playTurn(race, "hard")).at(-1).text);
"""


def example(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


def in_a_browser(test):
    for mark in needs_chromium:
        test = mark(test)
    return test


@pytest.fixture
def open_app(page, tmp_path):  # noqa: F811
    """Bundles a script with vite, opens it, and gives all the code that was written."""
    app = tmp_path / "app"
    installed = app / "node_modules" / "shut-the-box-core"
    shutil.copytree(PROJECT / "js" / "src", installed / "src")
    shutil.copy(PROJECT / "js" / "package.json", installed)
    (tmp_path / "node_modules").symlink_to(MODULES)

    def serve(route):
        route.fulfill(path=app / "dist" / route.request.url.split("/app/")[1])

    def build_and_open(script, body=""):
        files = {f"example.{kind}": example(kind) for kind in ("jsx", "vue", "svelte")}
        html = f'{body}<script type="module" src="./main.js"></script>'
        files |= {"vite.config.mjs": CONFIG, "main.js": script, "index.html": html}
        for name, text in files.items():
            (app / name).write_text(text, "utf-8")
        subprocess.run([MODULES / ".bin" / "vite", "build"], cwd=app, check=True)
        page.route("**/app/**", serve)
        page.goto("/app/index.html")
        return "".join(path.read_text("utf-8") for path in (app / "dist").rglob("*.js"))

    return build_and_open


def test_games_can_be_followed_and_kept_in_any_frameworks_state():
    cases = Path(__file__).with_name("following_cases.mjs")
    run = subprocess.run(["node", cases], capture_output=True, encoding="utf-8", check=False)
    assert run.returncode == 0, run.stdout + run.stderr


@in_a_browser
def test_the_manuals_components_redraw(page, open_app):  # noqa: F811
    messages = []
    with page.expect_console_message(lambda message: "React DevTools" in message.text):
        page.on("console", note := lambda message: messages.append(message))
        open_app(COMPONENTS, "<div></div>" * 3)
    for component in map(page.locator("div").nth, range(3)):
        component.get_by_text("Open: 1 2 3 4 5 6 7 8 9").wait_for()
        component.get_by_text("Roll").click()
        component.get_by_text("1+3").click()
        component.get_by_text("Open: 2 4 5 6 7 8 9").wait_for()
    page.remove_listener("console", note)
    of_the_app = [one for one in messages if not one.location["url"].endswith("/favicon.ico")]
    assert [one.text for one in of_the_app if one.type in ("warning", "error")] == []


@in_a_browser
def test_the_manuals_thinker_carries_no_head_to_head_play(page, open_app):  # noqa: F811
    report = """
        import { load } from "shut-the-box-core";
        document.body.innerHTML = `<p>${load(game.save()).turns.length} ${game.hintsUsed}</p>`;
    """
    code = open_app(example("javascript") + report)
    assert page.inner_text("p") == "2 0,1"
    assert "Canoga" not in code


@in_a_browser
def test_the_same_thinker_goes_on_to_a_head_to_head_game(page, open_app):  # noqa: F811
    assert "Canoga" in open_app(example("javascript") + HEAD_TO_HEAD)
    page.get_by_text("shut 4").wait_for()
