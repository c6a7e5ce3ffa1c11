"""Every screen of the page, small and large, light and dark."""

import base64
import hashlib
import io
import tarfile
from urllib.request import urlopen

import pytest

from cardsleuth_cli.web.site import registry
from tests.web.tapping import SAMPLE, WHOLE_GAME

SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll('body *')]
    .filter((node) => [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim()))
    .map((node) => parseFloat(getComputedStyle(node).fontSize)))"""
AXE = "axe-core/-/axe-core-4.14.1.tgz"


AXE_SHA512 = (
    "FHfa+lmNjQZfJz1q8wKqIDwC6DExcHt/pkjNQb09a3NPjCKg2rhu5qb2S4r76ASyFNNtuFooJpZe37OgudVGtQ=="
)


@pytest.fixture(scope="module")
def axe():
    with urlopen(f"{registry().rstrip('/')}/{AXE}", timeout=120) as response:
        package = response.read()
    assert base64.b64encode(hashlib.sha512(package).digest()).decode() == AXE_SHA512
    with tarfile.open(fileobj=io.BytesIO(package)) as archive:
        return archive.extractfile("package/axe.min.js").read().decode()


def screens(player, url):
    """Stops at each screen in turn, with its name."""
    page = player.page

    def through(*taps):
        for name in taps:
            player.tap(name)
        return taps[-1]

    page.goto(url)
    page.get_by_text("Keep a game").wait_for()
    yield "first"
    player.start(url)
    player.flower(*WHOLE_GAME[:2], (15, "c3", "colour \u25c6 10 11 13 16"))
    player.tap("Everything")
    for section in ("Note sheet, in percent", "History"):
        page.get_by_text(section, exact=True).click()
    yield "flower"
    player.choose(5)
    player.card("b2")
    yield "answers"
    player.choose("1-4")
    yield "repairs"
    yield through("Close", "Check or ask")
    yield through("Close", "May we flip?")
    yield through("Close", "My cards", "Ana", "Enter my cards")
    yield through("Back to my cards")
    yield through("Close", "Menu")
    yield through("My Flower deck")
    yield through("Close", "Menu", "A puzzle", "Secret Guardians, easy puzzle")
    yield through("Menu", "A puzzle", "The Secret Flower, easy puzzle")
    yield through("Menu", "My games")
    yield through("Close", "Menu", "My Guardians deck")
    through("Close", "Menu")
    player.own(SAMPLE)
    through("Menu", "New game")
    player.pick("Game", "Secret Guardians")
    player.pick("Players", "3")
    yield through("Start")
    player.see("seoul", "singapore", "tokyo")
    yield through("Everything")
    yield through("Every move")


@pytest.mark.parametrize(("theme", "width"), [("light", 360), ("dark", 1280)])
def test_every_screen_is_accessible_and_fits(new_player, url, axe, theme, width):
    player = new_player(color_scheme=theme, viewport={"width": width, "height": 640})
    for screen in screens(player, url):
        if not player.page.evaluate("'axe' in window"):
            player.page.evaluate(axe)
        found = player.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        serious = [v for v in found if v["impact"] in ("serious", "critical")]
        assert [(screen, v["id"], v["nodes"][0]["html"]) for v in serious] == []
        assert player.page.evaluate("document.documentElement.scrollWidth") <= width, screen
        assert player.page.evaluate(SMALLEST_TEXT) >= 12, screen
        typed = player.page.locator("input").evaluate_all("(all) => all.map(({ value }) => value)")
        assert "colour of" not in f"{typed} {player.page.locator('body').text_content()}", screen
