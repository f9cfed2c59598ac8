"""Making regions, and all that can be done with the tiling of one."""

import io
import json
import pickle

import numpy as np
import pytest
from PIL import Image

from benchmarks import masks
from puzzlecore import InputError, OutOfRangeError, OutputExistsError, storage, tromino
from puzzlecore.tromino import Region, Tiling
from tests.support import guarded
from tests.tromino import naive

DISC = masks.disc(40)
LAZY = Region.rectangle((150, 203), [(0, 0), (70, 202), (100, 100)])
BOTH_KINDS = pytest.mark.parametrize("region", [Region(DISC), LAZY], ids=["mask", "holes"])


@pytest.mark.parametrize(
    "mask",
    [
        ["##.", ".##"],
        ("##.", ".##"),
        "##.\n.##\n",
        ["##", " ##"],
        [list("##."), list(".##")],
        np.array(["##.", ".##"]),
        np.ma.array(np.ones((2, 3)), mask=[[0, 0, 1], [1, 0, 0]]),
        [[True, True, False], [False, True, True]],
        np.array([[255, 255, 0], [0, 255, 255]], np.uint8),
        np.array([[1, 0], [1, 1], [0, 1]], float).T,
    ],
)
def test_masks_in_any_form(mask):
    region = Region(mask)
    assert (region.shape, region.area) == ((2, 3), 4)
    assert region.mask().tolist() == [[True, True, False], [False, True, True]]
    assert region == Region.rectangle((2, 3), [(1, 0), (0, 2)]) != Region(["##.", "##."])
    assert hash(region) == hash(Region(["##.", ".##"]))


@pytest.mark.parametrize(
    ("mask", "kind", "message"),
    [
        ([], InputError, "empty"),
        ("", InputError, "empty"),
        (["..", ".."], InputError, "empty"),
        (np.zeros((3, 3), bool), InputError, "empty"),
        (["###", "##"], InputError, "line 2 has 2 cells, but line 1 has 3"),
        ([[1, 1], [1]], InputError, "differ in length"),
        (["#?.", "###"], InputError, "cannot tell what '\\?' means"),
        ([True, True], InputError, "rows and columns"),
        ([[1, 2], [0, 1]], InputError, "both 1 and 2"),
        ([[-1, 0]], InputError, "has -1"),
        ([[np.nan, 1.0]], InputError, "nan"),
        ("shape.txt", InputError, "use Region.read"),
        (8, TypeError, "not int"),
        ([[None]], TypeError, "not object"),
    ],
)
def test_bad_masks_are_refused(mask, kind, message):
    with pytest.raises(kind, match=message):
        Region(mask)


@pytest.mark.parametrize(
    ("holes", "kind", "message"),
    [
        ([(0, 0), (8, 0)], InputError, r"hole \(8, 0\) is off the 8x8 board"),
        ([(0, -1)], InputError, r"hole \(0, -1\) is off"),
        ([(0, 2**70)], InputError, "out of range"),
        ([(1, 2), (3, 4), (1, 2)], InputError, r"hole \(1, 2\) is given twice"),
        ((3, 5), InputError, r"pairs, as in \[\(3, 5\)\]"),
        ([(1, 2), (3,)], InputError, "same length"),
        ([(1.5, 2)], TypeError, "integers"),
        ("3,5", TypeError, "pairs"),
        (np.ndindex(8, 8), InputError, "every cell is a hole"),
    ],
)
def test_bad_holes_are_refused(holes, kind, message):
    with pytest.raises(kind, match=message):
        Region.rectangle(8, holes)


def test_a_space_between_cells_is_a_gap():
    assert Region(["# #", "# #", "   "]) == Region(["#.#", "#.#", "..."])


def test_holes_in_any_form():
    wanted = Region.rectangle(8, [(1, 2), (7, 7)])
    assert Region.rectangle(8, {(7, 7), (1, 2)}) == wanted
    assert Region.rectangle(8, np.array([[2, 3], [8, 8]], np.uint8), one_based=True) == wanted
    assert Region.rectangle(2**32, np.array([[2, 3]], np.int8)).area == 2**64 - 1
    assert wanted.mask(np.s_[1:2, 1:4]).tolist() == [[True, False, True]]


def test_a_region_does_not_change_with_its_mask():
    mask = DISC.copy()
    region = Region(mask)
    mask[:], region.mask()[:] = False, False
    assert np.array_equal(region.mask(), DISC)


@pytest.mark.parametrize("name", ["ids", "codes"])
def test_windows_of_a_searched_tiling(name, as_if_large):
    tiling, chance = Region(masks.caves(150)).tile(), np.random.default_rng(0)
    cells = getattr(tiling, name)
    whole = cells[:]
    assert np.array_equal(tiling.codes[:], naive.codes_of(tiling.ids[:]) * (tiling.ids[:] > 0))
    assert np.array_equal(cells[::-17, ::19], whole[::-17, ::19])
    for _ in range(100):
        window = tuple(slice(*np.sort(chance.choice(151, 2, replace=False))) for _ in range(2))
        with guarded(whole[window].shape, cells.dtype) as out:
            assert np.array_equal(cells.read(window, out=out), whole[window])


def test_lookups():
    tiling = Region(DISC).tile()
    ids = tiling.ids[:]
    assert isinstance(tiling, Tiling)
    assert (tiling.hole, tiling.tile_at(0, 0), tiling.tile_count) == (None, None, DISC.sum() // 3)
    tiles = list(tiling.tiles())
    assert [tile.cells[0] for tile in tiles] == sorted(tile.cells[0] for tile in tiles)
    for tile in tiles:
        assert [ids[cell] for cell in tile.cells] == [tile.id] * 3
        assert tiling.tile_at(*tile.cells[2]) == tile
    with pytest.raises(OutOfRangeError):
        tiling.tile_by_id(tiling.tile_count + 1)


@BOTH_KINDS
def test_a_pickle_holds_the_tiles_and_needs_no_search(region, monkeypatch):
    tiling = region.tile()
    data = pickle.dumps(tiling)
    monkeypatch.setattr("puzzlecore.tromino._search.sweep.stages.Board", None)
    loaded = pickle.loads(data)
    assert (loaded, loaded.region) == (tiling, region)
    assert np.array_equal(loaded.ids[:], tiling.ids[:])


@BOTH_KINDS
@pytest.mark.parametrize("suffix", [".npy", ".zarr", ".txt", ".csv"])
@pytest.mark.parametrize("codes", [False, True])
def test_every_format_reads_back(folder, region, suffix, codes):
    tiling = region.tile()
    tiling.save("a" + suffix, codes=codes)
    board = tromino.read("a" + suffix)
    assert np.array_equal(board.labels, (tiling.codes if codes else tiling.ids)[:])
    assert (tromino.verify_codes if codes else tromino.verify)(board, region=region)


@BOTH_KINDS
def test_a_store_says_which_region_and_which_tiling_it_holds(folder, region):
    import zarr

    region.tile().save("a.zarr")
    region.tile().save("part.zarr", window=np.s_[3:30, 0:33], codes=True)
    assert storage.load("a.zarr").content["kind"] == "tromino region ids"
    assert tromino.verify(tromino.read("a.zarr"), numbered=True)
    assert tromino.verify(tromino.read("part.zarr"))
    assert Region.read("a.zarr") == region
    with pytest.raises(OutputExistsError):
        region.tile(seed=1).save("a.zarr")

    array = zarr.open_array("a.zarr", mode="r+")
    for cell in region.tile().tile_by_id(40).cells:
        array[cell] = 0
    assert "in no tile" in tromino.verify(tromino.read("a.zarr")).reason

    metadata = json.loads((file := folder / "a.zarr/zarr.json").read_text())
    metadata["attributes"]["puzzlecore"]["content"]["region"] = {"mask": "AAAA"}
    file.write_text(json.dumps(metadata))
    with pytest.raises(InputError, match="record of the region is damaged"):
        tromino.verify(tromino.read("a.zarr"))


@BOTH_KINDS
def test_dask_tells_tilings_apart(region):
    one, other = (region.tile(seed=seed).ids for seed in (None, 1))
    differs = (storage.to_dask(one, 64) != storage.to_dask(other, 64)).compute()
    assert np.array_equal(differs, one[:] != other[:])
    assert differs.any()


def pixels(picture):
    return np.asarray(Image.open(io.BytesIO(picture.png())).convert("RGB"))


def test_a_shape_is_drawn_on_white_and_touching_tiles_differ(folder):
    mask = masks.disc(64)  # a 2^k square, whose three colours would not do
    tiling = Region(mask).tile(seed=1)
    image, ids = pixels(tiling.picture(cell=1)), tiling.ids[:]
    assert np.array_equal((image == 255).all(axis=2), ~mask)
    assert np.array_equal((image[1:] == image[:-1]).all(axis=2), ids[1:] == ids[:-1])
    assert np.array_equal(pixels(tromino.draw(ids, region=mask, cell=1)), image)
    assert tiling.picture().svg().count("z") == tiling.tile_count
    tiling.save("a.gif", cell=2)
    assert Image.open("a.gif").n_frames > 10


def test_holes_and_cells_left_over_are_black():
    assert np.array_equal((pixels(LAZY.tile().picture(cell=1)) == 0).all(axis=2), ~LAZY.mask())
    region = Region(["###...", "######"])
    cover = region.cover()
    is_black = (pixels(cover.picture(cell=1)) == 0).all(axis=2)
    assert np.array_equal(is_black, region.mask() & ~cover.region.mask())
    assert is_black.sum() == cover.cells_left == 3
