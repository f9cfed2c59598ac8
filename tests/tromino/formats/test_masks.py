"""Masks and lists of holes, as people save them."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from puzzlecore import InputError, TooLargeError
from puzzlecore.tromino import Region, read_holes

MASK = np.array([[0, 1, 1, 0], [1, 1, 1, 1], [1, 0, 0, 0]], bool)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        ".##.\n####\n#...\n",
        "\n.##.  \r\n####\r\n#...\r\n\r\n",
        " ##\n####\n#",
        "o##o\n####\n#ooo",
        "-XX-\nXXXX\nX---",
        "·██·\n████\n█···",
        "0110\n1111\n1000",
        "0 1 1 0\n1 1 1 1\n1 0 0 0",
        ". # # .\n# # # #\n# . . .",
        "0,1,1,0\n1,1,1,1\n1,0,0,0",
        "sep=;\n0,0;1,0;1;0\n \n1;1;1;1\n\n1;0;0;0",
        ";x;x;\nx;x;x;x\nx;;;",
        "\t1\t1\t\n1\t1\t1\t1\n1\t\t\t\n",
        "0.0 1.0 1.0 0.0\n1.0 1.0 1.0 1.0\n1.000e+00 0.0 0.0 0.0",
        "[[0, 1, 1, 0], [1, 1, 1, 1], [1, 0, 0, 0]]",
        str(MASK),
        '[".##.", "####",\n "#..."]',
        "My shape\n.##.\n####\n#...\n",
        "My shape,,,\n,,,\n0,1,1,0,\n1,1,1,1,\n1,0,0,0,\n,,,,\n",
        "3 4\n.##.\n####\n#...\n",
        "  # #  \n# # # #\n#\n",
        ",0,1,2,3\n0,0,1,1,0\n1,1,1,1,1\n2,1,0,0,0\n",
        "0,1,2,3\n0,1,1,0\n1,1,1,1\n1,0,0,0\n",
        "a,b,c,d\nFalse,True,True,False\nTrue,True,True,True\nTrue,False,False,False\n",
        "```\n.##.\n####\n#...\n```",
    ],
)
def test_text(folder, text, encoding):
    (folder / "a.txt").write_bytes(text.encode(encoding))
    region = Region.read("a.txt")
    assert np.array_equal(region.mask(), MASK)
    assert "is a cell" in region.notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("\n\n.##.\n###\n", "line 4 has 3 cells, but line 3 has 4"),
        (".##.\n\n####\n", "line 3 may not belong with line 1"),
        ("1,1\n1,1,1\n", "line 1 has 2 cells, but line 2 has 3"),
        ("[[1 1 ... 1]\n [1 1 ... 1]]", "NumPy left cells out"),
        ("[[1, 1], [1, 1], [1, 1", "cut short"),
        ("1 2 2\n1 1 2\n", "what '2' means"),
        ("8x8\n.##.\n####\n", "says '8x8'"),
        ("5 5\n.##.\n####\n", "line 1"),
        ("#X.\n###\n", "what 'X' means"),
        ('<?xml version="1.0"?><svg/>', "export it as a PNG"),
    ],
)
def test_unclear_text_is_refused(folder, text, message):
    (folder / "a.txt").write_text(text)
    with pytest.raises(InputError, match=message):
        Region.read("a.txt")


@pytest.mark.parametrize("text", ["   \n## \n#  \n   \n", "\t\t\n1\t1\t\n1\t\t\n\t\t\n"])
def test_rows_of_gaps_keep_their_place(folder, text):
    (folder / "a.txt").write_text(text)
    assert Region.read("a.txt") == Region(["...", "##.", "#..", "..."])


@pytest.mark.parametrize(
    ("text", "inside"),
    [
        ("#..#\n....\n.###\n", "."),
        ("1 0 0 1\n0 0 0 0\n0 1 1 1\n", 0),
        ("1 0 0 1\n0 0 0 0\n0 1 1 1\n", "0"),
        ("3,7,7,-1\n7,7,7,7.0\n7,2,1,0\n", 7),
        ("#  #\n    \n ###\n", " "),
        ("sea land land sea\nland land land land\nland sea ice ice\n", "land"),
        (str(~MASK), False),
    ],
)
def test_inside_names_the_mark_of_a_cell(folder, text, inside):
    (folder / "a.txt").write_text(text)
    assert np.array_equal(Region.read("a.txt", inside=inside).mask(), MASK)
    with pytest.raises(InputError, match="marks no cell"):
        Region.read("a.txt", inside="%")


def test_inside_names_a_value_of_an_array_or_a_picture(folder):
    np.save("a.npy", np.where(MASK, 0, [1, 2, 3, 4]))
    GREY.save("a.png")
    assert Region.read("a.npy", inside=0) == Region(MASK)
    assert Region.read("a.png", inside=40) == Region.read("a.png", inside="dark") == Region(MASK)
    assert Region.read("a.png", inside="light") == Region(~MASK)
    for name in "a.npy", "a.png":
        with pytest.raises(InputError, match="is no value"):
            Region.read(name, inside="#")
        with pytest.raises(InputError, match="has no lines"):
            Region.read(name, lines=(1, 2))


@pytest.mark.parametrize("holes", [[(2, 3)], [(0, 0), (0, 1), (1, 0)], [(1, 1), (3, 4), (6, 2)]])
@pytest.mark.parametrize("name", ["drawn.txt", "table.csv", "a.npy", "a.png"])
def test_a_few_marks_may_be_the_holes(folder, holes, name):
    board = Region.rectangle(8, holes)
    marks = ~board.mask()
    np.savetxt("drawn.txt", np.where(marks, "X", "."), "%s", delimiter="")
    np.savetxt("table.csv", marks, "%d", delimiter=",")
    np.save("a.npy", marks)
    Image.fromarray(~marks).save("a.png")
    with pytest.raises(InputError, match=r"may be its holes.*inside="):
        Region.read(name)
    mark, other = {"drawn.txt": "X.", "a.png": ("dark", "light")}.get(name, (1, 0))
    assert Region.read(name, inside=other) == board
    assert Region.read(name, inside=mark) == Region(marks)


@pytest.mark.parametrize(
    "pairs",
    [[(0, 0), (0, 1), (1, 0)], [(0, 1), (1, 1)], [(0, 0), (0, 2), (2, 0)], [(3, 4), (3, 5)]],
)
def test_pairs_are_cells_and_no_mask(folder, pairs):
    with pytest.raises(InputError, match="from_cells"):
        Region(pairs)
    assert np.argwhere(Region.from_cells(pairs).mask()).tolist() == [*map(list, pairs)]
    assert Region.from_cells(np.add(pairs, 1), one_based=True) == Region.from_cells(set(pairs))


@pytest.mark.parametrize("pairs", [[(0, 1), (1, 1), (1, 0)], [(0, 0), (0, 1), (1, 1), (5, 2)]])
@pytest.mark.parametrize("name", ["a.npy", "a.csv", "a.txt"])
def test_a_file_of_pairs_is_no_mask(folder, pairs, name):
    np.save("a.npy", pairs)
    np.savetxt("a.csv", pairs, "%d", delimiter=",")
    (folder / "a.txt").write_text(str(pairs))
    with pytest.raises(InputError, match="from_cells"):
        Region.read(name)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([], "empty"),
        ([(0, -1)], "on no board"),
        ([1, 2], "pairs"),
        ([(2**40, 0)], "2\\*\\*32|2\\^32"),
    ],
)
def test_bad_cells_are_refused(cells, message):
    with pytest.raises(InputError, match=message):
        Region.from_cells(cells)


@pytest.mark.parametrize("array", [MASK, MASK * 255, np.asfortranarray(MASK.astype(">f4"))])
def test_npy(folder, array):
    np.save("a.npy", array)
    assert np.array_equal(Region.read("a.npy").mask(), MASK)


def rgba(colour, opacity):
    return Image.fromarray(
        np.dstack([*[np.full(MASK.shape, colour)] * 3, opacity]).astype(np.uint8)
    )


GREY = Image.fromarray(np.where(MASK, 40, 220).astype(np.uint8))


@pytest.mark.parametrize(
    ("name", "image"),
    [
        ("a.png", GREY),
        ("a.gif", GREY),
        ("a.bmp", GREY.convert("RGB")),
        ("a.tiff", GREY.convert("CMYK")),
        ("a.pbm", Image.fromarray(~MASK)),
        ("a.png", Image.fromarray(np.where(MASK, 9000, 60000).astype(np.uint16))),
        ("a.png", rgba(0, MASK * 255)),
        ("a.png", rgba(255, MASK * 255)),
    ],
)
def test_pictures_go_by_their_contents(folder, name, image):
    image.save(name)
    (folder / name).rename("shape")
    assert np.array_equal(Region.read("shape").mask(), MASK)


def test_a_big_tiff(folder):
    GREY.save("a.tiff", big_tiff=True)
    assert Region.read("a.tiff") == Region(MASK)


@pytest.mark.parametrize("kind", [np.uint8, np.uint16])
def test_a_transparent_grey_is_outside(folder, kind):
    Image.fromarray(np.where(MASK, 100, 3).astype(kind)).save("a.png", transparency=3)
    assert Region.read("a.png") == Region(MASK)


def test_a_light_logo_on_a_clear_ground_is_read_whole(folder):
    image = rgba(220, MASK * 255)
    image.putpixel((1, 1), (0, 0, 0, 255))
    image.save("a.png")
    assert np.array_equal(Region.read("a.png").mask(), MASK)


@pytest.mark.parametrize("labels", [MASK.astype(np.uint8), MASK * np.uint16(255)])
def test_a_picture_of_labels_is_not_taken_for_a_dark_rectangle(folder, labels):
    Image.fromarray(labels).save("a.png")
    with pytest.raises(InputError, match="every pixel is dark"):
        Region.read("a.png")


def test_a_photograph_is_turned_upright(folder):
    tags = Image.Exif()
    tags[0x0112] = 6
    GREY.resize((64, 48), Image.Resampling.NEAREST).rotate(90, expand=True).save("a.jpg", exif=tags)
    assert np.array_equal(Region.read("a.jpg").mask()[8::16, 8::16], MASK)


@pytest.mark.parametrize("side", [16_385, 100_000])
def test_a_picture_too_large_is_refused_before_it_is_decoded(folder, side):
    GREY.save("a.png")
    data = bytearray((folder / "a.png").read_bytes())
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    (folder / "a.png").write_bytes(data)
    with pytest.raises(TooLargeError, match="scale it down"):
        Region.read("a.png")


@pytest.mark.parametrize("side", [9000, 14_000])
def test_other_pictures_have_a_lower_limit(folder, side):
    (folder / "a.pbm").write_bytes(b"P4 %d %d\n" % (side, side))
    with pytest.raises(TooLargeError, match="8192x8192"):
        Region.read("a.pbm")


def test_the_largest_png_is_read(folder):
    image = Image.new("1", (16384, 16384), 1)
    image.paste(0, (1000, 2000, 16384, 16384))
    image.save("a.png", compress_level=1)
    assert Region.read("a.png").area == 15384 * 14384


def test_damaged_blank_and_missing_pictures(folder):
    GREY.resize((400, 300)).save("a.png")
    (folder / "a.png").write_bytes((folder / "a.png").read_bytes()[:200])
    Image.new("L", (5, 5), 255).save("b.png")
    for name, message in ("a.png", "damaged"), ("b.png", "no dark pixel"), ("c.png", "cannot read"):
        with pytest.raises(InputError, match=message):
            Region.read(name)


@pytest.mark.parametrize(
    "text",
    [
        "0,7\n30,5\n",
        "0 7\r\n\r\n30\t5",
        '"row","col"\n"0","7"\n"30","5"\n',
        "# my holes\nr;c\n0;7  # first\n30.0;5.000e+00\n",
        'sep=,\n,Col,Row,Remarks\n0,7,0,"near, or not"\n1,5,30,\n',
        "# col,row\n7,0\n5,30\n",
        "(0, 7), (30, 5)",
        "[\n  [\n    0,\n    7\n  ],\n  [\n    30,\n    5\n  ]\n]",
        "[[ 0  7]\n [30  5]]",
    ],
)
def test_lists_of_holes(folder, text):
    (folder / "a.txt").write_text(text, "utf-8-sig")
    assert read_holes("a.txt").tolist() == [[0, 7], [30, 5]]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("1,2\n3\n", 2),
        ("row,col\n#DIV/0!,2\n", 2),
        ("r,c,note\n1,2\n", 2),
        ("x,y\n1,2\n", 1),
        ("1,2\n\n1,2,3", 3),
        ("1.5,2", 1),
        ("[[1,2],\n[3]]", 2),
    ],
)
def test_a_bad_line_of_holes_is_named(folder, text, line):
    (folder / "a.txt").write_text(text)
    with pytest.raises(InputError, match=f"line {line} of a.txt must be a row and then a column"):
        read_holes("a.txt")


def test_a_list_that_is_cut_short_is_refused(folder):
    (folder / "a.txt").write_text("[[1,2],[3,4],[")
    with pytest.raises(InputError, match="cut short"):
        read_holes("a.txt")


def test_holes_in_an_array(folder):
    np.save("a.npy", np.array([[0, 7], [30, 5]], np.uint32))
    np.save("b.npy", MASK)
    assert read_holes("a.npy").tolist() == [[0, 7], [30, 5]]
    with pytest.raises(InputError, match="a row and a column for each"):
        read_holes("b.npy")
