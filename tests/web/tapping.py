"""A player's taps on the page."""

import re

from playwright.sync_api import expect

import cardsleuth

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SAMPLE = cardsleuth.built_in_deck("guardians").to_csv()
ON_THE_SAMPLE = "deck built-in\n"
WHOLE_GAME = [
    (12, "b2", "red"),
    (13, "a3", "13-16"),
    (15, "c3", "9-12"),
    ("b2", 9),
    (5, "a3", "red"),
    ("a3", 14),
    (1, "c2", "5-8"),
    (6, "a2", "odd"),
]


# The page takes two quick taps on one spot for one. Here the test says how far apart taps are.
UNHURRIED = """{
  let now = 0;
  addEventListener('pointerdown', () => { now += window.hurried ? 200 : 1000 }, true);
  Object.defineProperty(Event.prototype, 'timeStamp', { get: () => now });
}"""
PICK_MANY = """(picks) => {
  for (const [group, name] of Object.entries(picks)) {
    const radios = document.querySelectorAll(`[role=radiogroup][aria-label="${group}"] input`);
    [...radios].find((radio) => radio.labels[0].textContent === name).click();
  }
}"""


class Player:
    def __init__(self, page):
        page.add_init_script(UNHURRIED)
        self.page, self.sheet = page, page.locator("dialog")
        self.taps = 0
        page.set_default_timeout(30_000)

    def settle(self):
        expect(self.page.locator("body")).not_to_have_attribute(
            "aria-busy", "true", timeout=120_000
        )

    def tap(self, name, within=None, exact=True):
        (within or self.page).get_by_role("button", name=name, exact=exact).first.click()
        self.taps += 1
        self.settle()

    def double_tap(self, target):
        """The second half comes when the page has answered the first, as it would on a slow thumb."""
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.touchscreen.tap(*spot)
        self.settle()
        self.page.evaluate("window.hurried = true")
        self.page.touchscreen.tap(*spot)
        self.page.evaluate("window.hurried = false")
        self.settle()

    @property
    def kept(self):
        return self.page.evaluate("JSON.parse(localStorage.cardsleuth)")

    def saved(self, name, within=None):
        """The name and the bytes of the one file that a tap saves."""
        with self.page.expect_download() as download:
            self.tap(name, within)
        return download.value.suggested_filename, download.value.path().read_bytes()

    def pick(self, group, name):
        self.taps += 1
        radios = self.page.get_by_role("radiogroup", name=group, exact=True)
        radios.get_by_role("radio", name=name, exact=True).check()

    def pick_many(self, picks):
        """By group, the radio to check. In one go, since a deck's editor has hundreds to search."""
        self.taps += len(picks)
        self.page.evaluate(PICK_MANY, picks)

    def choose(self, name):
        self.tap(str(name), self.page.locator(".turn"), exact=not str(name).isalpha())

    def card(self, place):
        self.card_at(place).click()
        self.taps += 1
        self.settle()

    def card_at(self, place):
        return self.page.locator(f'.table [data-place="{place}"]')

    def start(self, url, game="The Secret Flower", names=("Ana", "Ben", "Cy"), deck=""):
        self.page.goto(url)
        if deck:
            self.own(deck)
        self.pick("Game", game)
        self.pick("Players", str(len(names)))
        for letter, name in zip("abcde", names, strict=False):
            self.page.get_by_role("textbox", name=f"Seat {letter}").fill(name)
        self.tap("Start")
        # Offline, Python is still starting.
        self.page.locator("#next").wait_for(timeout=120_000)

    def give(self, name, text):
        """Opens a record or a deck, from the welcome form or the menu."""
        data = text if isinstance(text, bytes) else text.encode()
        file = {"name": name, "mimeType": "text/plain", "buffer": data}
        self.page.get_by_label("Open a record").last.set_input_files(file)

    def own(self, deck, name="mine.csv"):
        self.give(name, deck)
        self.page.locator("main").get_by_text("deck is saved").wait_for()
        self.settle()

    def open(self, url, text):
        self.page.goto(url)
        self.give("a.game", text)
        self.page.locator("#next").wait_for()

    def flower(self, *moves):
        for move in moves:
            if len(move) == 3:
                self.choose(move[0])
            self.card(move[-2])
            if len(move) == 3:
                self.choose(move[-1])
            else:
                self.tap(str(move[-1]), self.sheet)

    def reopen(self, summary, which=0):
        for name in ("Menu", "My games"):
            self.tap(name)
        self.tap("Open", self.sheet.get_by_role("group", name=summary).nth(which))

    def repair(self, words):
        self.tap(words, self.sheet, exact=False)

    def private(self, name):
        self.tap("My cards")
        self.tap(name, self.sheet)

    def pick_cards(self, row, hand=()):
        for group, cards in (("My Hidden cards", row), ("My Question cards", hand)):
            for card in cards:
                self.tap(str(card), self.page.get_by_role("group", name=group))

    def own_cards(self, name, row, hand):
        self.private(name)
        self.tap("Enter my cards")
        self.pick_cards(row, hand)
        self.tap("Save")
        self.sheet.get_by_text("Row:").wait_for()

    def see(self, *looks):
        for look in looks:
            self.tap(look, self.page.locator(".turn"))

    def guardians(self, spot, seen, guardian, answer, discard, flip=None):
        self.card(spot)
        self.see(*seen, f"{guardian} {answer.lower()}")
        if flip:
            self.see("Flip")
            self.card(flip[0])
            self.see(*flip[1:])
        if discard:
            if answer == "Yes" and not flip:
                self.see("Just discard")
            self.card(discard)

    @property
    def text(self):
        """The record in hand, without its deck."""
        return re.sub(r"(?m)^deck .*\n", "", self.kept["text"])
