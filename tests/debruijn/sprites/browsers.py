"""Chromium and Firefox behind one small interface.

Playwright drives only its own build of Firefox, so Debian's is driven through Marionette.
"""

import os
import shutil
from contextlib import contextmanager
from importlib.util import find_spec

import pytest

WIDTH, HEIGHT = 800, 900  # of the window, unless a test shrinks it

QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


def program(names, driver):
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None or find_spec(driver) is None:
        reason = f"needs {names[0]} on PATH, and {driver}"
        assert not os.environ.get("PUZZLECORE_REQUIRE_BROWSER"), reason
        pytest.skip(reason)
    return path


class Chromium:
    @classmethod
    @contextmanager
    def started(cls, scratch):
        path = program(["chromium", "chromium-browser", "google-chrome"], "playwright")
        from playwright.sync_api import sync_playwright

        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)
            yield cls(browser.new_page(has_touch=True))

    def __init__(self, page):
        self._page, self.errors = page, []
        page.on("pageerror", lambda error: self.errors.append(error))
        self.open, self.reload, self.run = page.goto, page.reload, page.evaluate
        self.screenshot = page.screenshot

    def resize(self, width, height):
        self._page.set_viewport_size({"width": width, "height": height})

    def force_colours(self, forced):
        scheme, colours = ("dark", "active") if forced else ("light", "none")
        self._page.emulate_media(color_scheme=scheme, forced_colors=colours)

    def point(self, x, y, kind):
        (self._page.mouse.click if kind == "mouse" else self._page.touchscreen.tap)(x, y)

    def press(self, key):
        self._page.keyboard.press(key)


class Firefox:
    errors = ()  # Marionette does not report them

    @classmethod
    @contextmanager
    def started(cls, scratch):
        path = program(["firefox-esr", "firefox"], "marionette_driver")
        from marionette_driver.marionette import Marionette

        log = str(scratch / "firefox.log")
        driver = Marionette(bin=path, port=0, headless=True, gecko_log=log, prefs=QUIET_FIREFOX)
        try:
            driver.start_session()
            driver.set_window_rect(width=WIDTH, height=1000)
            yield cls(driver)
        finally:
            driver.quit(in_app=False)
            driver.cleanup()

    def __init__(self, driver):
        self._driver, self.open, self.reload = driver, driver.navigate, driver.refresh

    def run(self, expression):
        return self._driver.execute_script(f"return {expression}", sandbox=None)

    def screenshot(self):
        return self._driver.screenshot(format="binary", full=False)

    def force_colours(self, forced):
        self._driver.set_pref("browser.display.document_color_use", 2 if forced else 0)

    def resize(self, width, height):
        """Firefox's window is never as small as a phone, but the page within it can be."""
        with self._driver.using_context("chrome"):
            size = f"{{maxWidth: '{width}px', maxHeight: '{height}px'}}"
            self._driver.execute_script(f"Object.assign(gBrowser.selectedBrowser.style, {size})")

    def point(self, x, y, kind):
        pointer = self._driver.actions.sequence("pointer", kind, {"pointerType": kind})
        pointer.pointer_move(round(x), round(y)).click().perform()

    def press(self, key):
        from marionette_driver.keys import Keys

        self._driver.actions.sequence("key", "keys").send_keys(getattr(Keys, key.upper())).perform()
