"""Pictures of anybody's board, of the first tiles, and of the tiles arriving."""

from xml.etree import ElementTree

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image, ImageSequence

from puzzlecore import InputError, Verdict
from puzzlecore._grids.pictures import as_png
from puzzlecore.tromino import Tiling, draw, reference, verify
from tests.support import cli
from tests.tromino.test_picture import SVG, assert_colours_show_the_tiles, pixels

RED, WHITE = 0xE60023, 0xFFFFFF


def test_a_valid_board_shows_its_tiles_whatever_its_labels(monkeypatch):
    monkeypatch.setattr(as_png, "_BAND_PIXELS", 100)
    ids = np.array(reference.tile((70, 100), (9, 9)))
    for labels in ids, (ids * -7).astype(str):
        assert_colours_show_the_tiles(pixels(draw(labels, cell=1).png()), ids)
    assert_colours_show_the_tiles(
        pixels(draw(Tiling((70, 100), (9, 9)), cell=1, codes=True).png()), ids
    )


def test_exactly_the_cells_of_broken_tiles_are_framed_and_the_first_is_ringed():
    labels = np.array(reference.tile(8, (0, 0)))
    broken = np.isin(labels, [labels[7, 7], labels[7, 4]])
    labels[broken] = 99
    root = ElementTree.fromstring(draw(labels).svg())
    [frames] = [
        path.get("d") for path in root.iter(f"{SVG}path") if path.get("stroke") == "#e60023"
    ]
    assert frames.count("M") == 6
    [ring] = [circle for circle in root.iter(f"{SVG}circle") if circle.get("stroke") == "#e60023"]
    assert (float(ring.get("cy")) - 0.5, float(ring.get("cx")) - 0.5) == verify(labels).where
    unringed = draw(labels, cell=40, verdict=Verdict(False))
    assert_array_equal(pixels(unringed.png())[1::40, 1::40] == RED, broken)


def test_a_large_board_is_shown_round_its_fault():
    labels = Tiling(512, (0, 0)).ids[:]
    labels[400, 300] = 0
    picture = draw(labels, cell=10)
    assert picture.size == (320, 320)
    assert (pixels(picture.png())[150:180, 150:180] == RED).any()


def test_labels_stay_text():
    root = ElementTree.fromstring(draw([["</svg>", "&\x07"], ["</svg>", "</svg>"]]).svg())
    assert [text.text for text in root.iter(f"{SVG}text")] == ["</svg>"]


def test_the_command_marks_the_fault_that_it_names(folder):
    (folder / "a.txt").write_text("2 0 3 3\n2 2 1 3\n4 1 1 2\n4 4 2 2\n")
    cli("tromino verify a.txt -o plain.png")
    cli("tromino verify a.txt -o numbered.png --numbered", code=1)
    assert [
        (pixels((folder / name).read_bytes()) == RED).any()
        for name in ("plain.png", "numbered.png")
    ] == [False, True]


@pytest.mark.parametrize("upto", [0, 1, 9, 21, 10**30])
def test_only_the_first_tiles_are_laid(upto):
    tiling = Tiling(8, (2, 5))
    ids = np.array(reference.tile(8, (2, 5)))
    assert_array_equal(
        pixels(tiling.picture(cell=1, upto=upto).png()) == WHITE, ids > min(upto, 99)
    )
    texts = ElementTree.fromstring(tiling.picture(upto=upto, numbers=True).svg()).iter(f"{SVG}text")
    assert sorted(int(text.text) for text in texts) == list(range(1, min(upto, 21) + 1))


def test_each_frame_lays_the_next_tile(folder):
    cli("tromino tile 8 --hole 2,5 --steps --cell 10 -o a.gif")
    frames = [
        np.array(frame.convert("RGB")) @ [65536, 256, 1]
        for frame in ImageSequence.Iterator(Image.open("a.gif"))
    ]
    assert len(frames) == 22
    for upto, frame in enumerate(frames):
        assert_array_equal(frame, pixels(Tiling(8, (2, 5)).picture(cell=10, upto=upto).png()))


def test_animations_of_the_smallest_and_of_large_boards(folder):
    Tiling(1, (0, 0)).save("one.gif")
    Tiling(64, (0, 0)).save("many.gif", cell=2)
    assert (Image.open("one.gif").n_frames, Image.open("many.gif").n_frames) == (1, 342)
    with pytest.raises(InputError, match="`window=`"):
        Tiling(4096, (0, 0)).save("huge.gif")
    assert ".gif" in cli("tromino tile 8 --hole 0,0 --steps", code=2).stderr


def test_a_hole_of_one_pixel_gets_a_ring(monkeypatch):
    monkeypatch.setattr(as_png, "_BAND_PIXELS", 10_000)
    tiling = Tiling(1024, (700, 300))
    black = np.argwhere(pixels(tiling.picture().png()) == 0)
    assert len(black) > 300
    assert_array_equal(black.mean(axis=0), (700, 300))
    for plain in tiling.picture(cell=1), tiling.picture(ring=False):
        assert np.argwhere(pixels(plain.png()) == 0).tolist() == [[700, 300]]
