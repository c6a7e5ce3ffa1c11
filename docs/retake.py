"""Retakes the manual's pictures: `python -m docs.retake`. The tests follow the same tutorial."""

from collections.abc import Callable
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Locator, sync_playwright

from tests.web.browser import launch, served
from tests.web.tapping import PHONE, SAMPLE, WHOLE_GAME, Player

DOCS = Path(__file__).parent
WIDTH, HEIGHT, GAP = 360, 780, 12
# Is given a picture's name, and the parts of the page that it shows.
Camera = Callable[[str, Locator], None]


def follow_the_tutorial(player: Player, url: str, shoot: Camera) -> None:
    """Does what tutorial.md tells its reader to, in the same order."""
    page, sheet = player.page, player.sheet
    table_and_prompt = page.locator(".table, .turn")

    page.goto(url)
    for letter, name in zip("abc", ("Ana", "Ben", "Cy"), strict=True):
        page.get_by_role("textbox", name=f"Seat {letter}").fill(name)
    player.settle()
    player.tap("Start")
    page.locator("#next").wait_for()
    shoot("deal", table_and_prompt)
    player.own_cards("Ana", [2, 7, 14], [5, 12])
    player.tap("Close")

    player.flower(*WHOLE_GAME[:3])
    shoot("three-turns", table_and_prompt)

    player.tap("May we flip?")
    player.tap("Close")
    player.tap("Check or ask")
    sheet.get_by_role("textbox").first.fill("Ben's middle card is 9")
    player.tap("Check these words")
    sheet.get_by_text("Why?").click()
    shoot("proof", sheet)
    player.tap("Close")
    player.flower(*WHOLE_GAME[3:5])

    player.tap("Hints")
    player.tap("Hint")
    for _ in range(3):
        player.tap("Tell me more")
    player.tap("Close")
    player.flower(WHOLE_GAME[5])

    player.flower((1, "c2", "13-16"))
    shoot("repair", sheet)
    player.repair("Ben played the 1: Cy's 2nd card is 5 to 8")
    player.flower(WHOLE_GAME[7])

    player.tap("Everything")
    player.tap("How should we guess?")
    shoot("plan", sheet)
    player.tap("Close")
    for name, guess in (("Ana", "16"), ("Ben", "10"), ("Cy", "10")):
        page.get_by_role("combobox", name=name).select_option(guess)
    player.tap("Note the guesses")
    player.choose(10)

    player.tap("Review the game")
    shoot("review", sheet)
    player.tap("Close")
    player.tap("Menu")


def picture_of(parts: Locator) -> Image.Image:
    """A strip of the whole width, from the top of these parts to their foot."""
    parts.page.mouse.move(0, 0)
    parts.page.evaluate("scrollTo(0, 0); document.activeElement.blur()")
    boxes = [box for part in parts.all() if (box := part.bounding_box())]
    top = min(box["y"] for box in boxes) - 4
    foot = max(box["y"] + box["height"] for box in boxes) + 4
    whole = Image.open(BytesIO(parts.page.screenshot()))
    return whole.crop((0, max(round(top), 0), WIDTH, min(round(foot), whole.height)))


def front_picture(light: Player, dark: Player, url: str) -> Image.Image:
    """Three phones side by side: a Flower table, its plan, and a Guardians table."""
    light.start(url)
    light.tap("Everything")
    light.flower(*WHOLE_GAME[:3])
    screens = [picture_of(light.page.locator("html"))]
    light.flower(*WHOLE_GAME[3:])
    light.tap("How should we guess?")
    screens.append(picture_of(light.page.locator("html")))

    dark.start(url, "Secret Guardians", ("Ana", "Ben"), SAMPLE)
    dark.see("jakarta", "seoul", "tokyo", "kirin red", "merlion gold", "cheonyong blue")
    dark.see("singapore", "jakarta", "tokyo", "seoul", "jakarta", "Skip all 5")
    dark.guardians("t1", [], "garuda", "Yes", None, flip=("a1", "garuda blue"))
    screens.append(picture_of(dark.page.locator("html")))

    front = Image.new("RGB", (3 * WIDTH + 2 * GAP, min(s.height for s in screens)), "white")
    for number, screen in enumerate(screens):
        front.paste(screen, (number * (WIDTH + GAP), 0))
    return front


def main() -> None:
    def shoot(name: str, parts: Locator) -> None:
        picture_of(parts).save(DOCS / "pictures" / f"{name}.png", optimize=True)

    with sync_playwright() as playwright, served() as url:
        browser = launch(playwright)

        def player(colours: str = "light") -> Player:
            phone = PHONE | {"viewport": {"width": WIDTH, "height": HEIGHT}}
            return Player(browser.new_context(**phone, color_scheme=colours).new_page())

        follow_the_tutorial(player(), url, shoot)
        front_picture(player(), player("dark"), url).save(DOCS / "page.png", optimize=True)


if __name__ == "__main__":
    main()
