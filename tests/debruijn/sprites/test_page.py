"""The sprite page, in real browsers."""

import io
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from PIL import Image

from puzzlecore.debruijn import SpriteSheet, SpriteStrip
from tests.debruijn.sprites.browsers import HEIGHT, WIDTH, Chromium, Firefox
from tests.support import ROOT, wait_until

OWN = "O-OOX-O---X-XXX--OXO-XOXXOO"
CELLS = "#board button"


@pytest.fixture(scope="module", params=[Chromium, pytest.param(Firefox, marks=pytest.mark.slow)])
def browser(request, tmp_path_factory):
    with request.param.started(tmp_path_factory.mktemp("browser")) as started:
        yield started


@pytest.fixture
def visit(browser, tmp_path):
    def open_site(sprites, width=WIDTH, height=HEIGHT, **options):
        sprites.save(tmp_path, **options)
        browser.resize(width, height)
        browser.open((tmp_path / "index.html").as_uri())
        wait_until(lambda: browser.run(f"innerWidth == {width} && innerHeight <= {height}"))
        return browser

    yield open_site
    assert not browser.errors


def each(page, selector, expression):
    return page.run(f"[...document.querySelectorAll('{selector}')].map((e) => {expression})")


def boxes(page, selector):
    """Return the left, top, right and bottom of each element."""
    sides = "['left', 'top', 'right', 'bottom'].map((side) => e.getBoundingClientRect()[side])"
    return each(page, selector, sides)


def pixels(page, selector):
    screen = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    return [np.array(screen.crop(box)).astype(int) for box in boxes(page, selector)]


def play(page, cells, kind="mouse", selector=CELLS):
    places = boxes(page, selector)
    for left, top, right, bottom in (places[cell] for cell in cells):
        page.point((left + right) / 2, (top + bottom) / 2, kind)
    return each(page, "#status", "e.textContent")[0]


def restart(page):
    play(page, [0], selector="#restart")


def symbol_in(cell):
    """X is orange and O is blue."""
    red, green, _ = cell[3:-3, 3:-3].transpose(2, 0, 1)
    return "X" if (red - green).max() > 50 else "O" if (green - red).max() > 40 else "-"


def seen(page):
    return "".join(map(symbol_in, pixels(page, CELLS)))


@pytest.mark.parametrize("kind", ["mouse", "touch"])
def test_a_game_is_won_and_then_stops(visit, kind):
    page = visit(SpriteStrip())
    assert (play(page, []), seen(page)) == ("X to play", "---------")
    assert (play(page, [0, 0], kind), seen(page)) == ("O to play", "X--------")
    assert (play(page, [2, 4, 5, 8, 7], kind), seen(page)) == ("X wins", "X-O-XO--X")
    restart(page)
    assert (play(page, [0, 3, 1, 4, 8, 5], kind), seen(page)) == ("O wins", "XX-OOO--X")


@pytest.mark.parametrize("options", [{}, {"linear": True}, {"fold": True}], ids=str)
def test_a_draw_on_the_users_own_strip(visit, options):
    page = visit(SpriteStrip(sequence=OWN), **options)
    assert (play(page, [3, 0, 4]), seen(page)) == ("O to play", "O--XX----")
    assert (play(page, [1]), seen(page)) == ("X to play", "OO-XX----")
    restart(page)
    assert (play(page, [0, 1, 2, 4, 3, 5, 7, 6, 8]), seen(page)) == ("Draw", "XOXXOOOXX")


@pytest.mark.parametrize("cell", [16, pytest.param(None, marks=pytest.mark.slow)])
def test_a_sheet_shows_the_whole_board_in_one_element(visit, cell):
    page = visit(SpriteSheet(), width=320, cell=cell)
    images = each(page, "#board *", "getComputedStyle(e).backgroundImage")
    assert len([image for image in images if image != "none"]) == 1
    assert (play(page, [4, 0, 8]), seen(page)) == ("O to play", "O---X---X")
    assert (play(page, [2, 6, 1]), seen(page)) == ("O wins", "OOO-X-X-X")


def test_small_letters_make_a_game_and_both_lines_of_a_win_are_marked(visit):
    page = visit(SpriteStrip("-xo"))
    assert (play(page, [1, 4, 2, 5, 3, 7, 6, 8, 0]), seen(page)) == ("x wins", "XXXXOOXOO")
    is_yellow = [cell[8, 8, 0] - cell[8, 8, 2] > 40 for cell in pixels(page, CELLS)]
    assert np.flatnonzero(is_yellow).tolist() == [0, 1, 2, 3, 6]


def test_a_strip_of_some_rows_shows_each_in_turn(visit):
    rows = ["XO-", "OOO", "-X-"]
    page = visit(SpriteStrip(rows=rows))
    for row in [*rows, rows[0]]:
        assert seen(page) == row == play(page, [])[:3]
        play(page, [1])


def test_rows_that_look_like_numbers_keep_their_order(visit):
    rows = ["210", "011", "100", "102"]
    page = visit(SpriteStrip("012", rows=rows))
    assert [play(page, clicks)[:3] for clicks in ([], [0], [0], [0])] == rows


def luminance(colours):
    """As WCAG defines it."""
    parts = colours / 255
    linear = np.where(parts <= 0.04045, parts / 12.92, ((parts + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


@pytest.mark.parametrize(("moves", "won"), [([0, 3, 1, 4, 2], 0), ([0, 3, 1, 4, 8, 5], 3)])
def test_winning_marks_keep_their_contrast(visit, moves, won):
    page = visit(SpriteStrip())
    assert play(page, moves).endswith("wins")
    light = luminance(pixels(page, CELLS)[won][18:-18, 18:-18]) + 0.05
    assert light.max() / light.min() >= 3


def test_small_cells_stay_sharp_when_enlarged(visit):
    art = {symbol: Image.new("L", (8, 8), grey) for symbol, grey in (("a", 0), ("b", 255))}
    art["a"].putpixel((4, 4), 255)
    page = visit(SpriteStrip("ab", 2), cell=8, art=art)
    for shown in *pixels(page, CELLS), *pixels(page, "#preview img"):
        assert len(shown) >= 24
        assert np.unique(shown[2:-2, 2:-2]).tolist() == [0, 255]


@pytest.mark.parametrize("sprites", [SpriteStrip(), SpriteSheet("ab", (2, 2))])
def test_hidden_hides(browser, tmp_path, sprites):
    sprites.save(tmp_path)
    [css] = tmp_path.glob("*.css")
    tags = "".join(
        f'<{tag} class="sprite-row sprite-block" {hidden}></{tag}>'
        for tag in ("div", "span")
        for hidden in ("", "hidden")
    )
    (tmp_path / "mine.html").write_text(
        f'<!doctype html><link rel=stylesheet href="{css.name}">{tags}'
    )
    browser.open((tmp_path / "mine.html").as_uri())
    assert each(browser, ".sprite-row", "e.offsetWidth > 0") == [True, False, True, False]


def test_an_image_that_fails_to_load_is_reported(visit, tmp_path):
    page = visit(SpriteStrip())
    assert each(page, "[role=alert]", "e.offsetHeight") == [0]
    [image] = tmp_path.glob("*.png")
    html = (tmp_path / "index.html").read_text("utf-8")
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere/index.html").write_text(html, "utf-8")
    page.open((tmp_path / "elsewhere/index.html").as_uri())
    wait_until(lambda: each(page, "[role=alert]", "e.offsetHeight") != [0])
    assert f"{image.name} did not load" in each(page, "[role=alert]", "e.textContent")[0]


@pytest.mark.parametrize(("width", "height"), [(568, 320), (667, 280), (800, 390), (320, 490)])
def test_the_whole_game_shows_on_a_phone_held_either_way(visit, width, height):
    page = visit(SpriteStrip(), width, height)
    _, top, _, bottom = np.array(boxes(page, CELLS)).T
    assert (bottom - top).min() >= 44
    assert bottom.max() < boxes(page, "#restart")[0][3] <= height


def test_symbols_stay_text(visit):
    strip = SpriteStrip(["</script>", "<b>", "$IMAGE", '"'], 2)
    page = visit(strip)
    offset = strip.offset(["<b>", "$IMAGE"])
    assert play(page, [0, 1, 1]) == f"<b>,$IMAGE is at offset {offset}"
    assert boxes(page, "b") == []


class CachedForADay(SimpleHTTPRequestHandler):
    def end_headers(self):
        is_page = self.path.endswith(".html")
        self.send_header("Cache-Control", "no-store" if is_page else "max-age=86400, immutable")
        super().end_headers()

    def log_message(self, *arguments):
        pass


def test_a_reload_never_pairs_new_offsets_with_a_cached_strip(browser, tmp_path):
    SpriteStrip().save(tmp_path)
    handler = partial(CachedForADay, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            browser.open(f"http://127.0.0.1:{server.server_port}/index.html")
            assert seen(browser) == "---------"
            SpriteStrip(sequence=OWN).save(tmp_path, overwrite=True)
            browser.reload()
            assert seen(browser) == "---------"
        finally:
            server.shutdown()


def test_the_manuals_html_sizes_rows_from_a_parent_and_in_a_span(browser, tmp_path):
    SpriteStrip().save(tmp_path)
    [html] = re.findall(r"```html\n(.*?)```", (ROOT / "docs/sprites.md").read_text("utf-8"), re.S)
    (tmp_path / "mine.html").write_text(f"<!doctype html>\n{html}")
    browser.open((tmp_path / "mine.html").as_uri())
    rows = pixels(browser, ".sprite-row")
    assert [row.shape[:2] for row in rows] == [(40, 120), (40, 120), (24, 72)]
    shown = ["".join(map(symbol_in, np.split(row, 3, axis=1))) for row in rows]
    assert shown == each(browser, ".sprite-row", "e.ariaLabel") == ["XO-", "-X-", "OOO"]


@pytest.mark.parametrize("colours", [None, ("#000", "#111", "#222")])
def test_the_keyboard_plays_and_its_focus_shows_within_the_cell(visit, colours):
    art = colours and {s: Image.new("RGB", (9, 9), c) for s, c in zip("-XO", colours, strict=True)}
    page = visit(SpriteStrip(), art=art)
    before = pixels(page, CELLS)
    page.press("Tab")
    page.press("Tab")
    changes = np.abs(np.array(pixels(page, CELLS)) - before)[:, 4:-4, 4:-4].max(axis=3) > 200
    assert np.flatnonzero(changes.sum(axis=(1, 2)) > 500).tolist() == [1]
    page.press("Enter")
    assert each(page, CELLS, "e.ariaLabel")[1] == "row 1, column 2: X"


@pytest.mark.parametrize("strip", [SpriteStrip(), SpriteStrip("01", 5), SpriteStrip("01", 6)])
def test_the_board_fits_a_phone(visit, strip):
    page = visit(strip, width=320, cell=128)
    left, top, right, bottom = np.array(boxes(page, CELLS)).T
    assert 0 <= left.min() < 280 < right.max() <= 320
    assert np.allclose(right - left, bottom - top)
    assert page.run("document.documentElement.scrollWidth") <= 320


@pytest.fixture(params=[False, True], ids=["own colours", "forced colours"])
def any_colours(browser, request):
    browser.force_colours(request.param)
    wait_until(lambda: browser.run("matchMedia('(forced-colors)').matches") == request.param)
    yield
    browser.force_colours(False)


def test_transparent_art_has_a_grid(visit, any_colours):
    art = {symbol: Image.new("RGBA", (9, 9)) for symbol in "-XO"}
    art["X"].putpixel((4, 4), (255, 0, 0, 255))
    art["O"].putpixel((4, 4), (0, 0, 255, 255))
    for cell in pixels(visit(SpriteStrip(), art=art), CELLS):
        middle = len(cell) // 2
        assert cell[middle, middle].min() == 255
        assert cell[middle, :2].min() < 150 > cell[:2, middle].min()


@pytest.mark.parametrize("strip", [SpriteStrip("a", 1), SpriteStrip("ab", 1), SpriteStrip("ab", 9)])
def test_the_previews_cells_are_legible_at_any_length(visit, strip):
    page = visit(strip, width=320)
    [(left, top, right, bottom)] = boxes(page, "#preview img")
    assert 24 <= bottom - top <= 48
    assert right - left == pytest.approx(len(strip.sequence) * (bottom - top), rel=0.01)
    assert page.run("document.documentElement.scrollWidth") <= 320


def test_a_board_of_three_blocks_is_not_called_one_element(visit):
    page = visit(SpriteSheet(block=(1, 3)))
    assert len(boxes(page, ".sprite-block")) == 3
    assert each(page, "#caption", "e.textContent")[0].startswith("Every row above is")
