"""The sprite page, in a real browser."""

import io
import os
import shutil

import numpy as np
import pytest
from PIL import Image

from puzzlecore.debruijn import SpriteStrip

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    path = next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    if path is None:
        assert not os.environ.get("PUZZLECORE_REQUIRE_BROWSER"), "Chromium is not on PATH"
        pytest.skip("there is no Chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser, tmp_path):
    page, errors = browser.new_page(has_touch=True), []
    page.on("pageerror", lambda error: errors.append(error))

    def open_strip(strip, **options):
        strip.save(tmp_path, **options)
        page.goto((tmp_path / "index.html").as_uri())
        return page

    yield open_strip
    page.close()
    assert errors == []


def play(page, cells, action="click"):
    box = page.locator(".sprite-row").first.bounding_box()
    for cell in cells:
        x, y = (
            box["x"] + (cell % 3 + 0.5) * box["height"],
            box["y"] + (cell // 3 + 0.5) * box["height"],
        )
        (page.mouse.click if action == "click" else page.touchscreen.tap)(x, y)
    return page.inner_text("#status")


def seen(page):
    """Read the board from a screenshot: X is orange and O is blue."""
    rows = []
    for row in page.locator(".sprite-row").all():
        pixels = np.array(Image.open(io.BytesIO(row.screenshot())).convert("RGB")).astype(int)
        for cell in np.array_split(pixels, 3, axis=1):
            red, green, _ = cell.transpose(2, 0, 1)
            rows.append(
                "X" if (red - green).max() > 50 else "O" if (green - red).max() > 40 else "-"
            )
    return "".join(rows)


@pytest.mark.parametrize("action", ["click", "tap"])
def test_a_game_is_won_and_then_stops(visit, action):
    page = visit(SpriteStrip())
    assert (play(page, []), seen(page)) == ("X to play", "---------")
    assert (play(page, [0, 0], action), seen(page)) == ("O to play", "X--------")
    assert (play(page, [2, 4, 5, 8, 7], action), seen(page)) == ("X wins", "X-O-XO--X")
    page.click("#restart")
    assert (play(page, [0, 3, 1, 4, 8, 5], action), seen(page)) == ("O wins", "XX-OOO--X")


@pytest.mark.parametrize("linear", [False, True])
def test_a_draw_on_the_users_own_strip(visit, linear):
    page = visit(SpriteStrip(sequence="O-OOX-O---X-XXX--OXO-XOXXOO"), linear=linear)
    assert (play(page, [3, 0, 4]), seen(page)) == ("O to play", "O--XX----")
    assert (play(page, [1]), seen(page)) == ("X to play", "OO-XX----")
    page.click("#restart")
    assert (play(page, [0, 1, 2, 4, 3, 5, 7, 6, 8]), seen(page)) == ("Draw", "XOXXOOOXX")


def test_symbols_stay_text(visit):
    page = visit(SpriteStrip('</b>"', 5))
    for button, clicks in zip(
        page.locator(".sprite-row button").all(), [0, 2, 3, 4, 1], strict=True
    ):
        for _ in range(clicks):
            button.click()
    offset = SpriteStrip('</b>"', 5).offset('<b>"/')
    assert page.inner_text("#status") == f'<b>"/ is at offset {offset}'
    assert page.locator("b").count() == 0
