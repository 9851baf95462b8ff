import random
from collections import Counter
from contextlib import suppress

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


NINE, TWELVE, TWO_ROWS = stb.Rules(), stb.Rules(12), stb.Rules(3, rows=2)


@pytest.mark.parametrize(
    "text",
    [
        "1|2|4", "1/2/4", "1.2.4", "1-2-4", "1·2·4", "[1][2][4]", "<1, 2, 4>", "['1', '2', '4']",
        "[[1, 2], [4]]", "Open: 1, 2, 4.", "one, two and four", "1\t2\n4", "①,②,④",
    ],
)  # fmt: skip
@pytest.mark.parametrize("rules", [None, NINE, TWELVE])
def test_other_programs_lists(text, rules):
    assert stb.parse_tiles(text, rules) == (1, 2, 4)


@pytest.mark.parametrize(
    ("rules", "text", "tiles"),
    [
        (NINE, "146789", (1, 4, 6, 7, 8, 9)),
        (NINE, "12", (1, 2)),
        (NINE, "931", (9, 3, 1)),
        (NINE, "391", (3, 9, 1)),
        (NINE, " 234 678 ", (2, 3, 4, 6, 7, 8)),
        (NINE, "ALL", tuple(range(1, 10))),
        (NINE, "[]", ()),
        (NINE, "1-3456789", (1, 3, 4, 5, 6, 7, 8, 9)),
        (NINE, "1 - 9", tuple(range(1, 10))),
        (NINE, "7 - 9", (7, 8, 9)),
        (NINE, "1 - 3, 9", (1, 2, 3, 9)),
        (NINE, "1-3 5 7-9", (1, 2, 3, 5, 7, 8, 9)),
        (TWELVE, "12", (12,)),
        (TWELVE, "45", (4, 5)),
        (TWELVE, "1234", (1, 2, 3, 4)),
        (TWELVE, "1291012", (1, 2, 9, 10, 12)),
        (TWELVE, "12-------10-12", (1, 2, 10, 12)),
        (TWELVE, "12-------10--12", (1, 2, 10, 12)),
        (TWELVE, "-- 2 -- -- -- -- -- -- -- 10 -- 12", (2, 10, 12)),
        (stb.Rules([2, 3, 5, 7]), "3-7", (3, 5, 7)),
        (TWO_ROWS, "all", ("1f", "1b", "2f", "2b", "3f", "3b")),
        (TWO_ROWS, "1f3b2b", ("1f", "3b", "2b")),
        (TWO_ROWS, "1-- / 32-", ("1f", "2b", "3b")),
        (TWO_ROWS, "32-\n1--", ("1f", "2b", "3b")),
    ],
)
def test_tiles_against_the_rules(rules, text, tiles):
    assert stb.parse_tiles(text, rules) == tiles


@pytest.mark.parametrize("mark", "-_.xX*#0·■—❌")
@pytest.mark.parametrize("form", ["{}", "{} ", "[{}]", "[{}] ", "|{}", "{}, ", "({})"])
def test_pictures(mark, form):
    picture = "".join(form.format(place) for place in "-234-678-".replace("-", mark))
    assert stb.parse_tiles(picture, NINE) == (2, 3, 4, 6, 7, 8)


@pytest.mark.parametrize("text", ["[1][ ][3]", "|1| |3|", "1 ~~2~~ 3", "1 2\u0336 3", "[1][-][3]"])
def test_other_marks(text):
    assert stb.parse_tiles(text, stb.Rules(3)) == (1, 3)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [NINE, TWELVE], ids=repr)
def test_no_board_is_ever_misread(rules):
    for mask in range(1, rules.board_count, 1 if rules is NINE else 7):
        board = stb.Board(rules, mask)
        places = [str(tile) if tile in board else "-" for tile in rules.tiles]
        assert stb.parse_tiles(str(board), rules) == board.tiles
        assert stb.parse_tiles("".join(places), rules) == board.tiles
        for text in (" ".join(places), "".join(board.labels)):
            try:
                found = ",".join(map(str, stb.parse_tiles(text, rules)))
            except stb.BoardError as error:
                found = str(error).partition("could mean ")[2].partition(":")[0]
            assert ",".join(board.labels) in found.split(" or ")


@pytest.mark.parametrize(
    ("rules", "text", "message"),
    [
        (NINE, "1 2 - 4 5", "could mean 1,2,3,4,5 or 1,2,4,5"),
        (NINE, "1 2 -3 4", "could mean 1,2,3,4 or 1,2,4"),
        (NINE, "1 2 [3] 4", "could mean '1,2,4' or '3'"),
        (TWELVE, "123", "could mean 1,2,3 or 12,3"),
        (TWO_ROWS, "-2- ---", "could mean 2f or 2b"),
        (NINE, "-234-678", "one place for each of the 9 tiles"),
        (NINE, "x.x..x..x", "one place for each"),
        (NINE, "[1,2", "bracket is missing"),
        (NINE, "1,12", "no tile 12"),
        (NINE, "1 2 12", "no tile 12"),
        (NINE, "10", "no tile 10"),
        (NINE, "1-12", "no tile 12"),
        (NINE, "1,1", "listed twice"),
        (NINE, "9-1", "run backwards"),
        (NINE, "146]", "bracket is missing"),
        (TWELVE, "3126", "no tile 3126"),
        (stb.Rules(3), "1 - 3", "could mean 1,2,3 or 1,3"),
        (TWELVE, "13", "no tile 13"),
    ],
)
def test_tiles_with_no_reading_or_two(rules, text, message):
    with pytest.raises(stb.BoardError, match=message):
        stb.parse_tiles(text, rules)


@pytest.mark.parametrize(
    "text",
    [
        "53", "(53)", "5-3", "5x3", "5/3", "5:3", "[5][3]", "⚄⚂", "⚄ ⚂", "five and three", "5+3=8",
        "5 + 3 = 8", "8 = 5+3", "5+3 (8)", "8 (5+3)", "8 [5, 3]", "(5, 3) = 8", "5, 3 (total: 8)",
        "5 3 total 8", "5 3 8", "You rolled a 5 and a 3.", "5,3 -> 8",
    ],
)  # fmt: skip
def test_faces_against_the_rules(text):
    assert stb.parse_roll(text, NINE) == (5, 3)


@pytest.mark.parametrize(
    ("rules", "text", "roll"),
    [
        (NINE, "Eight", 8),
        (NINE, "total: 8", 8),
        (NINE, "11", 11),
        (NINE, "double six", (6, 6)),
        (NINE, "⚄", (5,)),
        (stb.Rules(dice=3), "536", (5, 3, 6)),
        (stb.Rules(faces=12), "105", (10, 5)),
        (stb.Rules.preset("thai"), "53", (5, 3)),
    ],
)
def test_rolls_against_the_rules(rules, text, roll):
    assert stb.parse_roll(text, rules) == roll


@pytest.mark.parametrize(
    ("rules", "text", "message"),
    [
        (NINE, "5+3=9", "add up to 8, not 9"),
        (NINE, "57", "can't make 57"),
        (NINE, "5 3 7", "no roll of these dice"),
        (NINE, "2d6", "can't read"),
        (stb.Rules(faces=12), "112", r"could mean 1\+12 or 11\+2"),
        (stb.Rules.preset("thai"), "12", r"could mean 1\+2 or the total 12"),
    ],
)
def test_rolls_with_no_reading_or_two(rules, text, message):
    with pytest.raises(stb.RollError, match=message):
        stb.parse_roll(text, rules)


TWINS, MIXED = stb.Rules([1, 1, 2, 2, 3]), stb.Rules(dice=[4, [2, 4, 10]])


@pytest.mark.parametrize(
    ("text", "tiles"),
    [
        ("all", (1, 1, 2, 2, 3)),
        ("1,1,3", (1, 1, 3)),
        ("1123", (1, 1, 2, 3)),
        ("1-22-", (1, 2, 2)),
        ("1-3 1-2", (1, 2, 3, 1, 2)),
    ],
)
def test_repeated_tiles(text, tiles):
    assert stb.parse_tiles(text, TWINS) == tiles


@pytest.mark.parametrize(
    ("text", "message"), [("1-3", "could mean 1,2,3 or 1,1,2,2,3"), ("1,1,1", "there are 2")]
)
def test_repeated_tiles_refused(text, message):
    with pytest.raises(stb.BoardError, match=message):
        stb.parse_tiles(text, TWINS)


@pytest.mark.parametrize("text", ["3+10", "10 3", "310", "103", "10+3=13"])
def test_mixed_dice_come_in_their_own_order(text):
    assert stb.parse_roll(text, MIXED) == (3, 10)


@pytest.mark.slow
def test_any_text_gives_tiles_of_the_box_or_a_refusal():
    chance = random.Random(1)
    pieces = [*"0112233456789,,  --_.x|[]()+=~fb⚄", "all", "ten", "double ", "total", "1" * 400]
    read = Counter()
    for _ in range(2_000):
        text = "".join(chance.choices(pieces, k=chance.randrange(1, 7)))
        rules = chance.choice([NINE, TWELVE, TWO_ROWS, TWINS, MIXED])
        with suppress(stb.StbError):
            tiles = stb.parse_tiles(text, rules)
            assert Counter(int(str(tile).strip("fb")) for tile in tiles) <= Counter(rules.tiles)
            read["tiles"] += 1
        with suppress(stb.StbError):
            roll = stb.parse_roll(text, rules)
            thrown = [*rules.roll_chances(), *rules.roll_chances(1)]
            assert roll in thrown or roll in map(sum, thrown)
            read["rolls"] += 1
    assert min(read["tiles"], read["rolls"]) > 100


@pytest.mark.parametrize("typed", ["2~5", "2\u301c5", "\uff12\uff5e\uff15", "2 ~ 5", "2\u223c5"])
def test_a_range_as_japanese_and_korean_keyboards_type_it(typed):
    assert stb.parse_tiles(typed) == stb.parse_tiles(typed, stb.Rules()) == (2, 3, 4, 5)
    assert stb.Rules.from_dict({"tiles": typed}) == stb.Rules([2, 3, 4, 5])


def test_tildes_round_a_number_still_strike_it_out():
    rules = stb.Rules(5)
    for typed in ("1 ~2~ 3 ~4~ 5", "1 ~~2~~ 3 ~~4~~ 5", "1~2~3~4~5"):
        assert stb.parse_tiles(typed, rules) == (1, 3, 5)
    assert stb.parse_tiles("1~2, 4~5", rules) == (1, 2, 4, 5)
    with pytest.raises(stb.BoardError, match="could mean 1,2,3,4,5 or 1,3,4,5"):
        stb.parse_tiles("1 ~ 3 4 5", rules)
    assert stb.Rules.preset("1\u301c10") == stb.Rules(10)
