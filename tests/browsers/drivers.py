"""Starting each browser. Every program is named, so that Selenium downloads none of its own."""

import os
import shutil
import sys
from collections.abc import Callable

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver


def program(*names: str) -> str:
    for name in names:
        if path := shutil.which(name):
            return path
    sys.exit(f"{names[0]} is not on PATH. 'python -m tests.browsers --help' says what to install.")


def webkit() -> WebDriver:
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        sys.exit("WebKit needs a screen. Put 'xvfb-run -a' before the command.")
    # With no browser named, the driver starts its own MiniBrowser.
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


def firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr")
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


BROWSERS: dict[str, Callable[[], WebDriver]] = {"webkit": webkit, "firefox": firefox}
