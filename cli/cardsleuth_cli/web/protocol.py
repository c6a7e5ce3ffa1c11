"""What the page sends, and what it is sent. `static/protocol.d.ts` is made from these types.

The page knows no game. It draws a `Screen` or a `Sheet`, and sends what their controls carry.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Required, TypeAlias, TypedDict

from cardsleuth.play.edits import Memory
from cardsleuth_cli.present.blocks import Block
from cardsleuth_cli.present.practice import Finish


class RepairTaken(TypedDict):
    line: int | None
    text: str


class Scorecard(TypedDict):
    """How a puzzle has gone. Undo does not take any of it back.

    It was `started`, and its time last `ticked`, at those moments. `seen` are the hints counted.
    That of a game against bots has only its `finish`.
    """

    name: str
    seconds: int
    solved: bool
    hints: int
    wrong: int
    started: NotRequired[int]
    ticked: NotRequired[int]
    seen: NotRequired[list[str]]
    finish: NotRequired[Finish]


class KeptGame(TypedDict):
    """`name` is that of its file, and `day` the date on which it was started. Only a game of an
    earlier release has a `deck` beside it.
    """

    text: str
    id: NotRequired[str]
    memory: NotRequired[Memory]
    name: NotRequired[str]
    day: NotRequired[str]
    deck: NotRequired[str]


class ListedDeck(TypedDict):
    """One of the player's own decks. `text` is its CSV."""

    game: str
    name: str
    text: str


class File(TypedDict):
    """`data` is in base 64."""

    name: str
    data: str


class Send(TypedDict, total=False):
    """A request. The page adds the game in hand: `text`, `memory` and `help`; its own `address`;
    and `decks`, the CSV of each deck in use for new games.

    The page answers some ops itself, as `page.js` lists.
    """

    op: Required[str]
    text: str
    memory: Memory
    help: str
    decks: dict[str, str]
    turn: int | None
    seat: str | None
    statement: str
    claim: str
    about: str
    line: int | None
    number: int
    degree: int
    repair: list[RepairTaken]
    follow: str
    form: str
    game: str
    rows: list[list[str]]
    csv: str
    was: str
    fragment: str
    address: str
    record_file: str
    deck_file: str
    level: str
    tried: list[str]
    attempts: list[Scorecard]
    games: list[KeptGame]
    listed: list[str]
    shelf: Mapping[str, object]
    name: str
    day: str
    seed: int
    players: int
    coach: str
    teach: str


class Button(TypedDict, total=False):
    """A tap adds its `word` to those of the taps before it, then leads to the `next` prompt, or
    else sends them as the `statement` of `send`. Later titles call this tap by what it `said`.

    `name` is for a screen reader. `waiting` is the title of a sheet to show until the answer comes.
    One that `toggles` may be tapped again at once. `colour` is that of the card that it stands for.
    """

    label: Required[str]
    detail: str
    name: str
    look: Literal["main", "pressed", "released", "disabled", "crossed", "ringed"]
    word: str
    said: str
    next: str
    send: Send
    waiting: str
    toggles: bool
    colour: str


Layout: TypeAlias = Literal["row", "even", "numbers", "fronts", "choices", "boxes", "hand"]


class Buttons(TypedDict):
    kind: Literal["buttons"]
    layout: Layout
    label: str
    buttons: list[Button]


class Field(TypedDict, total=False):
    """A text box; with `options`, each a value and its label, a menu, or a row of
    `radios`; with `most` too, a set of picks.

    A form sends its values under their `name`, joined by spaces where fields share one. A field
    shows only `when` the field of that name holds one of those values. What is typed in a
    `guarded` one is kept as a draft only if it is not private.
    """

    name: Required[str]
    label: Required[str]
    value: str
    options: list[tuple[str, str]]
    radios: bool
    most: int
    in_order: bool
    required: bool
    guarded: bool
    when: tuple[str, list[str]]


class Form(TypedDict):
    """What is entered is kept under `key` until it is accepted. An empty key keeps nothing."""

    kind: Literal["form"]
    key: str
    fields: list[Field]
    submit: Button


class Panel(TypedDict):
    kind: Literal["panel"]
    title: str
    folded: bool
    blocks: "Sequence[PageBlock]"


class Link(TypedDict):
    """An address to copy, and its QR `code`, if it fits in one: a row at a time, with 1 for dark."""

    kind: Literal["link"]
    address: str
    code: list[str]


PageBlock: TypeAlias = Block | Buttons | Form | Panel | Link


class Caption(TypedDict, total=False):
    text: Required[str]
    marked: bool


class Card(TypedDict, total=False):
    """`sign` numbers the guardian or the city, for the drawing. `candidates` is what it can still be.
    An `own` one is face down, but known to whoever holds the screen.

    While the prompt has no use for it, a tap sends `about`.
    """

    place: Required[str]
    name: Required[str]
    face: Required[Literal["flower", "secret", "number", "own", "city", "guardian", "empty"]]
    text: str
    sign: int
    colour: str
    captions: list[Caption]
    candidates: str
    about: Send


class Suit(TypedDict):
    """What a Flower number shows: its colour group's `shape`, the `colour` if that is known, and its stem."""

    shape: str
    colour: str
    stem: Literal["", "woody", "herbaceous"]


class Pile(TypedDict):
    """One that is `aside` shows only while the prompt is about one of its cards."""

    title: str
    due: bool
    aside: NotRequired[bool]
    cards: list[Card]


class Prompt(TypedDict, total=False):
    """One question to the player. A number in its `title` stands for what that earlier tap said.

    `taps` says what a tap on each place does, and `asked` is the place in question.
    """

    title: Required[list[str | int]]
    blocks: Sequence[PageBlock]
    taps: dict[str, Button]
    offered: bool
    asked: str
    tall: bool
    ends: bool


class Players(TypedDict):
    """Who is playing what, for the New game form to start from, and in a line for a list."""

    summary: str
    puzzle: Literal["", "open", "solved"]
    game: str
    names: list[str]
    me: str
    finish: NotRequired[Finish]


class Then(TypedDict):
    """What the page sends by itself, after a `pause` in milliseconds."""

    send: Send
    pause: int


class DeckInHand(TypedDict):
    """`missing` is the file that the record names and lacks."""

    game: str
    missing: str


class Screen(TypedDict):
    """The first of the `prompts` is where a turn starts. If it `repeats`, the next turn takes the same
    taps, so they can be made before the solver has answered. `suits` are by number. While the game
    `is_on`, the screen stays awake. `story` tells the latest moves, and `menu` adds to the Menu.
    """

    title: str
    piles: list[Pile]
    under: Sequence[PageBlock]
    prompts: dict[str, Prompt]
    side: Sequence[PageBlock]
    help: str
    can_redo: bool
    repeats: bool
    is_on: NotRequired[bool]
    players: Players | None
    suits: NotRequired[dict[str, Suit]]
    deck: NotRequired[DeckInHand]
    story: NotRequired[Sequence[Block]]
    then: NotRequired[Then]
    menu: NotRequired[Sequence[Button]]


class Sheet(TypedDict):
    """A `private` one hides itself when it is left alone."""

    title: str
    blocks: Sequence[PageBlock]
    private: bool


class Fault(TypedDict):
    """`private` says that what was typed must not be kept, and `unreached` that no solver answered."""

    text: str
    line: NotRequired[int | None]
    private: NotRequired[bool]
    unreached: NotRequired[bool]


class Reply(TypedDict, total=False):
    """`text` and `memory` are to be kept: for the game in hand, or for one just `opened`,
    which `is_new` if it comes from no file or link.

    `name` is that of a game's file, and `counts` says what a puzzle's tally gains, unless
    it has seen this `hint`.
    `keeps_deck` takes the place of the deck in use for new games, on the list too.
    `brings_decks` only join the list, and `decks` are those chosen from it. An archive gives
    `games`, the rest of a `shelf`, and its `faults`.
    `said` shows until the next tap.
    """

    text: str
    memory: Memory
    opened: bool
    is_new: bool
    name: str
    counts: Literal["hints", "wrong"]
    hint: str
    level: str
    screen: Screen
    sheet: Sheet
    said: Sequence[Block]
    error: Fault
    private: bool
    game: str
    rows: list[list[str]]
    csv: str
    doubts: Sequence[str]
    fragment: str
    files: dict[str, str]
    file: File
    games: list[KeptGame]
    listed: list[str]
    shelf: Mapping[str, object]
    faults: list[str]
    decks: dict[str, str]
    brings_decks: list[ListedDeck]
    keeps_deck: ListedDeck
    summaries: list[str]
    blocks: Sequence[PageBlock]
