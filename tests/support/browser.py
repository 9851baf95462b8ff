"""The project's folder, served to one tab of Chromium."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from paths import PROJECT

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"width": 360, "height": 640}
needs_chromium = [
    pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH"),
    pytest.mark.heavy,
]


def call_export(page, script, name, *args):
    """Calls a function of one of the project's JavaScript modules, in the page."""
    call = "async ([script, name, args]) => (await import(script))[name](...args)"
    return page.evaluate(call, [script, name, list(args)])


class QuietHandler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def tab():
    """One tab for all tests, since opening another takes longer than most of them."""
    playwright = pytest.importorskip("playwright.sync_api")
    handler = partial(QuietHandler, directory=PROJECT)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            with playwright.sync_playwright() as driver:
                browser = driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
                address = f"http://127.0.0.1:{server.server_port}"
                tabs = browser.new_context(
                    base_url=address, has_touch=True, reduced_motion="reduce"
                )
                yield tabs.new_page()
                browser.close()
        finally:
            server.shutdown()


@pytest.fixture
def page(tab):
    """The tab at a phone's size, on a still page, with nothing stored. No script may fail."""
    errors = []

    def note(error):
        errors.append(error)

    tab.set_viewport_size(PHONE)
    tab.goto("/examples/web/style.css")
    tab.evaluate("localStorage.clear()")
    tab.on("pageerror", note)
    yield tab
    tab.remove_listener("pageerror", note)
    tab.unroute_all()
    assert errors == []
