"""A player's taps, through WebDriver. Controls are found by their role and their label."""

import re
import time
from collections.abc import Callable

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

# The page takes two taps on one spot within 400 ms for one.
PAUSE = 0.45
# Long enough for Pyodide to start on a busy machine.
PATIENCE = 240

PROMPT = "//*[@id='next']"
TURN = f"{PROMPT}/ancestor::section"
TABLE = "//section[@aria-label='The table']"
SHEET = "//dialog[@open]"


class Player:
    def __init__(self, driver: WebDriver, stop_server: Callable[[], None]) -> None:
        self.driver, self.stop_server = driver, stop_server
        self.wait = WebDriverWait(driver, PATIENCE, 0.05, [StaleElementReferenceException])

    def find(self, path: str) -> WebElement:
        return self.wait.until(
            lambda driver: driver.find_element(By.XPATH, path), f"The page has no {path}."
        )

    def read(self, path: str) -> str:
        # Not `text`, which in WebKit includes what is hidden.
        return str(self.find(path).get_property("innerText"))

    def sees(self, words: str, within: str) -> None:
        self.wait.until(lambda _: words in self.read(within), f"The page does not say {words!r}.")

    def settle(self) -> None:
        self.find("//body[not(@aria-busy='true')]")

    def press(self, path: str) -> None:
        control = self.find(path)
        # WebDriver would scroll it to the edge, where the prompt can lie over it.
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", control)
        control.click()
        time.sleep(PAUSE)
        self.settle()

    def tap(self, label: str, within: str = "") -> None:
        named = f"@aria-label='{label}' or normalize-space()='{label}' or text()='{label}'"
        self.press(f"{within}//button[not(@disabled)][{named}]")

    def choose(self, *labels: str) -> None:
        for label in labels:
            self.tap(label, TURN)

    def card(self, place: str) -> None:
        self.press(f"{TABLE}//button[not(@disabled)][@data-place='{place}']")

    def pick(self, group: str, label: str) -> None:
        radios = f"//*[@role='radiogroup'][@aria-label='{group}']"
        self.press(f"{radios}//label[normalize-space()='{label}']")

    def select(self, label: str, option: str) -> None:
        self.press(f"//label[text()='{label}']//option[normalize-space()='{option}']")

    def own(self, deck: str) -> None:
        """Has the page keep this Guardians deck. Not every driver can hand it a file."""
        self.find("//form")
        own = {"id": "1", "game": "guardians", "name": "Mine", "text": deck}
        kept = {"format": 3, "ownDecks": [own], "decks": {"guardians": deck}}
        self.driver.execute_script("localStorage.cardsleuth = JSON.stringify(arguments[0])", kept)
        self.driver.get(self.driver.current_url)

    def start(self, game: str, *names: str) -> None:
        self.pick("Game", game)
        self.pick("Players", str(len(names)))
        for seat, name in zip("abcde", names, strict=False):
            self.find(f"//label[normalize-space()='Seat {seat}']/input").send_keys(name)
        self.tap("Start")

    def come_back_offline(self) -> None:
        """A later visit with the server gone, which must go on where the game was left."""
        record, prompt = self.record, self.read(PROMPT)
        self.wait.until(lambda _: self.has_snapshot, "The site kept no snapshot of the solver.")
        self.stop_server()
        # Not `refresh`, which in Firefox goes past the service worker.
        self.driver.get(self.driver.current_url)
        self.sees(prompt, PROMPT)
        self.settle()
        self.has_noted(record)
        # The page discards one that it cannot start from, and would hide the fault by a slow start.
        if not self.has_snapshot:
            raise AssertionError("The solver did not start from its snapshot.")

    @property
    def has_snapshot(self) -> bool:
        """It is the last thing that a first visit keeps."""
        return bool(self.driver.execute_script("return caches.match('snapshot').then(Boolean)"))

    @property
    def record(self) -> str:
        """Without its deck."""
        text = self.driver.execute_script("return JSON.parse(localStorage.cardsleuth).text")
        return re.sub(r"(?m)^deck .*\n", "", text)

    def has_noted(self, expected: str) -> None:
        if (record := self.record) != expected:
            raise AssertionError(f"The record is\n{record}\nand should be\n{expected}")
