import pytest

import stb_core as stb


@pytest.mark.parametrize(
    "text",
    ["1,2,4", "1 2 4", " 1, 2, 4, ", "1+2+4", "[1; 2; 4]", "1-2,4", "１，２，４"],  # noqa: RUF001
)
def test_tiles(text):
    assert stb.parse_tiles(text) == (1, 2, 4)


@pytest.mark.parametrize("text", ["1-9", "1–9", "1 — 9", "1..9", "1 TO 9"])
def test_ranges(text):
    assert stb.parse_tiles(text) == tuple(range(1, 10))


def test_rows_and_no_tiles():
    assert stb.parse_tiles("1F, b9, 2-3b, 4") == ("1f", "9b", "2b", "3b", 4)
    assert stb.parse_tiles("None") == ()


@pytest.mark.parametrize(
    ("text", "roll"),
    [("5+3", (5, 3)), ("5,3", (5, 3)), (" 5 3 ", (5, 3)), ("8", 8), ("5,", (5,)), ("(5)", (5,))],
)
def test_rolls(text, roll):
    assert stb.parse_roll(text) == roll


@pytest.mark.parametrize(
    ("parse", "text", "message"),
    [
        (stb.parse_tiles, "", "no tiles"),
        (stb.parse_tiles, "9-1", "run backwards"),
        (stb.parse_tiles, "1,x", "can't read 'x'"),
        (stb.parse_tiles, "1.5", "can't read '1.5'"),
        (stb.parse_tiles, 5, "must be text"),
        (stb.parse_roll, "5-3", "can't read '5-3'"),
        (stb.parse_roll, "", "can't read ''"),
    ],
)
def test_refusals(parse, text, message):
    with pytest.raises(stb.StbError, match=message):
        parse(text)
