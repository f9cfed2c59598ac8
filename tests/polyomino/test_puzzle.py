"""Tiles, arguments, verdicts, files and pictures."""

import io
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image

from puzzlecore import InputError, TooLargeError, tromino
from puzzlecore.polyomino import Picture, Puzzle, Tile, read_tiles


@pytest.mark.parametrize(
    ("name", "free", "one_sided", "fixed"),
    [
        ("dominoes", 1, 1, 2),
        ("trominoes", 2, 2, 6),
        ("tetrominoes", 5, 7, 19),
        ("pentominoes", 12, 18, 63),
        ("hexominoes", 35, 60, 216),
    ],
)
def test_the_sets_have_every_polyomino(name, free, one_sided, fixed):
    tiles = Puzzle(1, name).tiles
    images = [
        np.rot90(tromino.Region(tile.drawing).mask()[:, ::step], turns)
        for tile in tiles
        for step in (1, -1)
        for turns in range(4)
    ]
    assert len(tiles) == len(Puzzle(1, map(Tile, images)).tiles) == free
    assert len(Puzzle(1, map(Tile, images), reflect=False).tiles) == one_sided
    assert len(Puzzle(1, map(Tile, images), rotate=False, reflect=False).tiles) == fixed


def test_names_are_taken_as_people_type_them():
    assert Puzzle(1, " i3,L3 ").tiles == Puzzle(1, ["I3", "l3"]).tiles == Puzzle(1, "Tromino").tiles
    assert Puzzle(1, "6-1 6-35").tiles == (
        Tile("######", "6-1"),
        Tile([".#..", "####", "..#."], "6-35"),
    )


def test_tiles_of_one_shape_are_copies():
    puzzle = Puzzle((2, 3), ["L3", Tile(["##", ".#"], "mine")], each=1)
    assert [tile.name for tile in puzzle.tiles] == ["L3"]
    assert puzzle.count() == Puzzle((2, 3), "L3 L3", each=1).count() == 2


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Tile(["..", ".."]), "the tile is empty"),
        (lambda: Tile([]), "is empty"),
        (lambda: Tile(["#.", ".#"], "a"), "the tile 'a' is not connected"),
        (lambda: Tile(["#" * 65]), "65 cells, and the limit is 64"),
        (lambda: Tile("L3"), "has '3' in it"),
        (lambda: Tile([(0, 0), (0, 1), (0, 2)]), "not a list of cells"),
        (lambda: Tile("#", "a\nb"), "printable"),
        (lambda: Puzzle(4, "Q4"), "no tile or set named 'Q4'"),
        (lambda: Puzzle(4, ""), "there are no tiles"),
        (lambda: Puzzle(4, ["##", "#."]), r"give Tile\(drawing\)"),
        (lambda: Puzzle(4, [Tile("#", "a"), Tile("##", "a")]), "two different tiles are named 'a'"),
        (lambda: Puzzle(4, "I2", each={"I3": 1}), "names 'I3', but the tiles are I2"),
        (lambda: Puzzle(4, "I2", each=(3, 2)), "at least 3 of a tile, but at most 2"),
        (lambda: Puzzle(4, "I2", each=-1), "each must be at least 0"),
        (lambda: Puzzle(4, "I2", each=0), "allows no tile"),
        (lambda: Puzzle(4, "I2", each=10**30), "the region has only 16"),
        (lambda: Puzzle(7, "pentominoes", each=1), "have 60 cells, but the region has only 49"),
        (lambda: Puzzle(8, "pentominoes", each=1).count(), "64 cells, but the tiles have only 60"),
        (lambda: Puzzle(3, "I2 I4", each=(1, 9)).tilings(), "no allowed numbers"),
    ],
)
def test_bad_input_is_named(make, message):
    with pytest.raises(InputError, match=message):
        make()


@pytest.mark.parametrize(
    "saved",
    [
        b"corner\n#.\n##\n\n###\n",
        b"\xef\xbb\xbfcorner:\r\n#\r\n##\r\n\r\n\r\n###",
        "corner\n\n  # .\n  # #  \n\n  # # #\n".encode("utf-16"),
        "\n corner \n█\n██\n \n███\n\n".encode(),
    ],
)
def test_a_file_of_tiles_is_read_however_it_is_saved(folder, saved):
    (folder / "a.txt").write_bytes(saved)
    assert read_tiles("a.txt") == [Tile(["#.", "##"], "corner"), Tile("###")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no tiles"),
        ("##\n\n#..#\n", "line 3: the tile is not connected"),
        ("XX\nX.\n\n##\n", "line 1: 'XX' is not a row of # and ."),
        ("##\nlast\n", "line 2: 'last' is not a row"),
        ("##\n#x\n##\n", "line 2: '#x' is not a row"),
    ],
)
def test_a_bad_file_of_tiles_names_its_line(folder, text, message):
    (folder / "a.txt").write_text(text)
    with pytest.raises(InputError, match=message):
        read_tiles("a.txt")


@pytest.mark.parametrize(
    ("board", "options", "reason"),
    [
        (["AAB.", "ABB."], {}, ""),
        (["AABx", "ABBy"], {}, ""),
        (["AABB", "ABB."], {}, "the cell labelled B at row 0, column 3 is outside the region"),
        (["AA..", "A..."], {}, "the cell labelled . at row 0, column 2 is not covered"),
        (["AAA.", "AAA."], {}, "the group labelled A at row 0, column 0 has over 3 cells"),
        (["AAB.", "CCB."], {}, "has 2 cells, and is none of the tiles"),
        (["AAA.", "BBB."], {}, ""),
        (["AAA.", "BBB."], {"each": 1}, "the board has 2 of the tile I3, and must have 1"),
        (
            ["AAA.", "BBB."],
            {"each": {"L3": (1, None)}},
            "0 of the tile L3, and must have at least 1",
        ),
        (["AAB.", "ABB."], {"rotate": False}, "row 0, column 0 has 3 cells, and is none"),
        (["AAB", "ABB"], {}, "the board is 2x3, but the region is 2x4"),
    ],
)
def test_verdicts(board, options, reason):
    verdict = Puzzle(["###.", "###."], "trominoes", **options).verify(board)
    assert verdict.valid == (not reason)
    assert reason in verdict.reason


def test_a_board_with_one_cell_changed_is_invalid():
    puzzle, rng = Puzzle((10, 12), "pentominoes"), np.random.default_rng(0)
    ids = puzzle.tile(seed=1).ids
    for row, col, label in rng.integers((10, 12, 25), size=(300, 3)):
        changed = ids.copy()
        changed[row, col] = label
        assert puzzle.verify(changed).valid == (label == ids[row, col])


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.npy"])
def test_a_saved_tiling_is_read_back(folder, name):
    puzzle = Puzzle(tromino.Region.rectangle(8, [(0, 0), (3, 4), (7, 7), (2, 2)]), "pentominoes")
    (tiling := puzzle.tile()).save(name)
    assert_array_equal(tromino.read(name), tiling.ids)
    assert puzzle.verify(tromino.read(name))
    with pytest.raises(FileExistsError):
        tiling.save(name)


def test_a_blank_in_a_file_is_no_monomino(folder):
    (folder / "a.txt").write_text("1 1\n2 .\n")
    assert "is not covered" in Puzzle(2, "I1 I2").verify(tromino.read("a.txt")).reason


def test_a_picture_has_a_colour_for_each_kind():
    tiling = Puzzle((7, 10), "pentominoes", each=1).cover()
    pixels = np.asarray(Image.open(io.BytesIO(tiling.picture(cell=20).png())).convert("RGB"))
    pairs = set(
        zip(tiling.kinds.flat, map(bytes, pixels[4::20, 4::20].reshape(-1, 3)), strict=True)
    )
    assert len(pairs) == len({colour for _, colour in pairs}) == 13
    assert (-1, bytes(3)) in pairs


def test_names_stay_text_in_an_svg():
    tiling = Puzzle((1, 2), [Tile("##", '<b>&"')]).tile()
    texts = ElementTree.fromstring(tiling.picture(names=True).svg()).iterfind(".//{*}text")
    assert [text.text for text in texts] == ['<b>&"']


def test_a_sheet_has_each_tiling_in_its_place():
    tilings = list(Puzzle(4, "tetrominoes").tilings(distinct=True))
    sheet = Image.open(io.BytesIO(Picture(tilings, columns=5, cell=8).png())).convert("RGB")
    for number, tiling in enumerate(tilings):
        top, left = 40 * (number // 5), 40 * (number % 5)
        own = Image.open(io.BytesIO(tiling.picture(cell=8).png())).convert("RGB")
        assert_array_equal(sheet.crop((left, top, left + 32, top + 32)), own)
    with pytest.raises(TooLargeError, match="give fewer"):
        Picture(Puzzle(40, "I2").tilings())


def test_pickles_keep_everything():
    puzzle = Puzzle(["####.", "#####"], ["L3", Tile("##")], each={"L3": (1, None)}, reflect=False)
    again, tiling = pickle.loads(pickle.dumps(puzzle)), next(puzzle.tilings())
    assert (again.tiles, list(again.tilings())) == (puzzle.tiles, list(puzzle.tilings()))
    assert pickle.loads(pickle.dumps(tiling)).shuffle(seed=1) == tiling.shuffle(seed=1)
    picture = tiling.picture(names=True)
    assert pickle.loads(pickle.dumps(picture)).svg() == picture.svg()
