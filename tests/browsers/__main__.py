"""Plays a whole game of each kind on the exported site, in WebKit and in Firefox.

    pip install selenium
    xvfb-run -a python -m tests.browsers

WebKit needs WebKitWebDriver on PATH (Debian: webkit2gtk-driver, and xvfb for a screen).
Firefox needs firefox or firefox-esr, and geckodriver (conda-forge has it).
"""

import argparse
import sys
import traceback
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from selenium.common.exceptions import WebDriverException

from cardsleuth_cli.web.site import export
from tests.browsers.drivers import BROWSERS
from tests.browsers.games import GAMES
from tests.browsers.player import Player
from tests.web.browser import hosted


def passes(browser: str, game: str, site: Path) -> bool:
    # A new browser and a new port for each game, so that each begins with a first visit.
    with hosted(site) as (url, stop), BROWSERS[browser]() as driver:
        # A browser that has a narrowest window keeps to that, so the width is reported.
        driver.set_window_size(360, 740)
        driver.get(url)
        width = driver.execute_script("return innerWidth")
        title = f"{browser} {driver.capabilities['browserVersion']}, {width} px wide, {game}"
        try:
            GAMES[game](Player(driver, stop))
        except (AssertionError, WebDriverException):
            traceback.print_exc()
            picture = Path(mkdtemp(prefix="cardsleuth-"), f"{browser}-{game}.png")
            driver.save_screenshot(picture)
            print(f"{title}: FAILED, see {picture}", flush=True)
            return False
    print(f"{title}: passed", flush=True)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(
        "python -m tests.browsers",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--browser", choices=BROWSERS, help="only this browser")
    parser.add_argument("--game", choices=GAMES, help="only this game")
    chosen = parser.parse_args()
    with TemporaryDirectory() as folder:
        export(site := Path(folder))
        results = [
            passes(browser, game, site)
            for browser in BROWSERS
            for game in GAMES
            if chosen.browser in (None, browser) and chosen.game in (None, game)
        ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
