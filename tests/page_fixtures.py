"""One browser and one server for all the tests of the page."""

import pytest
from playwright.sync_api import sync_playwright

from tests.browser import launch, served
from tests.tapping import PHONE, Player


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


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
