"""One browser and one server for all the tests of the page."""

import os

import pytest
from playwright.sync_api import Error, sync_playwright

from tests.web.browser import launch, own_chromium, served
from tests.web.tapping import PHONE, Player

NO_BROWSER = "No Chromium would start. Install one, or give its path in CARDSLEUTH_CHROMIUM."


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    if count := sum(NO_BROWSER in str(report.longrepr) for report in skipped):
        terminalreporter.write_line(f"Browser tests skipped: {count}. {NO_BROWSER}", yellow=True)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            started = launch(playwright)
        except Error:
            # CI must run every test, and a Chromium that is there but broken is worth knowing of.
            if os.environ.get("CI", "").lower() in ("true", "1") or own_chromium():
                raise
            pytest.skip(NO_BROWSER)
        yield started


@pytest.fixture(scope="session")
def url():
    with served() as address:
        yield address


@pytest.fixture
def new_player(browser):
    contexts, faults = [], []

    def make(**options):
        contexts.append(browser.new_context(**PHONE | options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        return Player(page)

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def opened(new_player, url):
    def open_record(text):
        player = new_player()
        player.open(url, text)
        return player

    return open_record
