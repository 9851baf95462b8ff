import pytest
from cli_results import assert_refused, document, words

import stb_core as stb


@pytest.mark.slow
def test_the_text_the_page_and_the_json_are_one_sheet(cli, tmp_path):
    rules, flags = stb.Rules(6, lives=1), ["--tiles", 6, "--lives", 1, "--lines", 1]
    sheet, page = stb.cheat_sheet(rules, "shut", 1, exact=True), tmp_path / "sheet.HTML"
    shown = words(cli("cheat-sheet", *flags, "--goal", "shut", "-o", page))
    assert all(line in shown for line in sheet.lines)
    assert f"ends with a shut box in {100 * float(sheet.value):.4g}% of turns" in shown
    assert page.read_text(encoding="utf-8") == sheet.html()
    assert document(cli("Cheat_Sheet", *flags, "--goal", "shut", "--json")) == sheet.to_dict()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "sheet.pdf"], r"end the name in \.html"),
        (["-o", "missing/sheet.html"], "make its folder first"),
        (["--lines", "51", "-o", "sheet.html"], "the limit is 50"),
        (["--rules", "the-300"], "limit for cheat sheets"),
    ],
)
def test_refusals_write_nothing(cli, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    assert_refused(cli("cheat-sheet", *arguments), message)
    assert not list(tmp_path.iterdir())
