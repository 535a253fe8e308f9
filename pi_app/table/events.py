"""Everything that the table can be told. `Table.handle` takes one of these at a time."""

from typing import Any, Literal, TypeAlias

from pi_app.buttons import Button, Hold, Press
from pi_app.games.entries import SavedGame
from pi_app.games.match import Match
from pi_app.model.faults import Fault
from pi_app.model.frozen import frozen
from pi_app.model.usb import PluggedPods
from pi_app.seats import Seat
from pi_app.table.jobs import JobResult
from pi_app.text import Phrase


@frozen
class Tick:
    """Time has passed. The app sends one before it draws, and one at each `Table.deadline`."""

    wall_time: float | None = None
    """The time of day in seconds since 1970, by which one evening is told from the next."""


@frozen
class TagTapped:
    """A tag has touched the card reader."""

    thing: str | None
    """The id of what the tag is stuck on, or None if it is not enrolled."""


@frozen
class Sit:
    """A phone asks for a seat: at once between games, and by a takeover in one."""

    key: str
    seat: Seat | None
    """None leaves the choice to the table."""
    name: str
    """A name that `config.naming` has checked, or empty for a guest."""
    language: str
    """Empty to keep the player's own."""
    keep_language: bool = False
    """Whether `language` is only the phone's guess, which a known player's own outranks."""


@frozen
class Connection:
    """A phone's socket has opened or closed."""

    key: str
    opened: bool


@frozen
class Answer:
    """A seated phone answers its prompt."""

    key: str
    serial: int
    """That of the `PhoneView` being answered. `menu`, `mark` and `cancel` need none."""
    do: Literal["pick", "point", "go", "back", "menu", "mark", "type", "cancel"]
    """`pick` and `point` take a choice's id. `go` takes one of `places`, and points at the next
    choice that leads there. `menu` opens or closes it. `mark` takes a cell's key, and steps its
    mark through `MARKS`. `type` takes a text. `cancel` withdraws a request for a seat."""
    value: str


@frozen
class Touch:
    """The table's own screen has been touched."""

    serial: int
    do: Literal[
        "pick", "point", "go", "back", "menu", "mark", "hold", "peek", "release", "sit", "tap"
    ]
    """These are as for `Answer`, but `menu` may take a seat's number. `hold` uncovers the secret
    that is being shown, and `peek` the hand and notebook of the seat with that number. Both last
    until `release`, or until they stop being repeated. `sit` takes a free seat in the lobby. `tap`
    lists things, with spaces between, and leads where tapping their tags in turn would."""
    value: str


@frozen
class GoOnPod:
    """A place has been tapped on a page's board, for the pod that is deciding."""

    pod: int
    place: str


@frozen
class ShowNotebooks:
    """From now on, a page wants the whole notebook of whoever holds each pod."""


@frozen
class MarkOnPod:
    """A cell has been marked in such a notebook. It counts only while this seat holds the pod."""

    pod: int
    seat: Seat
    key: str
    value: str | None = None
    """None steps the mark. A value is written only into an empty cell."""


@frozen
class Invitation:
    """The address and code by which phones join, for the table's screens to show."""

    address: str
    code: str


@frozen
class FaultsChanged:
    """These are all the faults that the devices and the store now have."""

    faults: frozenset[Fault]


@frozen
class NewPodPress:
    """A button has gone down on a USB pod that has no seat."""

    id: str
    button: Button


@frozen
class GameLoaded:
    """The store has answered a `LoadGame`."""

    saved: SavedGame


@frozen
class OpenMatch:
    """Play goes on from a match that is not in the store, such as a record from a file."""

    match: Match


@frozen
class Announce:
    """The app has something to tell everyone."""

    title: Phrase
    text: Phrase


@frozen
class Speaking:
    """The narrator will speak for at most this many seconds more. With 0, it has finished."""

    seconds: float


@frozen
class Prefer:
    """A setting has been chosen outside the menus, as the colour order is."""

    key: str
    value: Any


@frozen
class Suspend:
    """The app needs the screens for a while, so the game pauses and every secret closes."""


@frozen
class KeepAwake:
    """People are using the table in a way that it cannot see, such as the self-test."""


Event: TypeAlias = (
    Tick
    | Press
    | Hold
    | TagTapped
    | Sit
    | Answer
    | Connection
    | Touch
    | GoOnPod
    | ShowNotebooks
    | MarkOnPod
    | JobResult
    | Invitation
    | FaultsChanged
    | PluggedPods
    | NewPodPress
    | GameLoaded
    | OpenMatch
    | Announce
    | Speaking
    | Prefer
    | Suspend
    | KeepAwake
)
