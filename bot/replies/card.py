"""A reply as plain data: what it says and offers, with nothing of Discord in it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from functools import singledispatch
from typing import Literal, NamedTuple, Self, TypeAlias, TypeVar

from bot.pictures.map.picture import MapPicture
from bot.replies.deeds import Deed
from bot.replies.markup import bold, small
from rules.core.people import UserId
from rules.engine.request import Request
from rules.engine.view import TableView

T = TypeVar("T")
MESSAGE_LIMIT = 4000  # characters
CALL_LIMIT = 2000  # in a card that pings, which is a plain message
FORM_TEXT_LIMIT = 4000  # in an input of several lines
MAX_FILES = 9  # on one card; Discord takes one more, for text that overflows
MAX_REQUEST = 24 << 20  # bytes of files; Discord takes 25 MiB in all
MAX_OPTIONS = 25  # in a menu
DETAILS = "Details"  # the label of the one button that a used card keeps
_JOINED = ("working", "details", "entries", "deeds", "pings", "calls", "posts")  # fields of a card that simply add up


class Accent(Enum):
    """The colour down a card's edge. It repeats what the headline says, and never says more."""

    PLAIN = 0x5865F2  # blue: information, and changes that nobody wins or loses
    SUCCESS = 0x23A55A  # green: it worked
    FAILURE = 0x80848E  # grey: a miss, a failed roll or a refusal
    HARM = 0xF57C00  # orange: somebody is hurt or shaken
    LOSS = 0xDA373C  # red: somebody has fallen
    WAITING = 0xF0C232  # yellow: somebody must answer

    @classmethod
    def of(cls, succeeded: object) -> "Accent":
        return cls.SUCCESS if succeeded else cls.FAILURE


class CardButton(NamedTuple):
    """A button that makes a request when it is pressed."""

    label: str
    request: Request
    primary: bool = False
    once: bool = False  # a successful press takes a public card's controls away, and a private card altogether
    free_turns: bool = False  # a next step that is left to the panel when turns are kept


class Menu(NamedTuple):
    """A drop-down list. The chosen value, or with `many` the chosen values, go into the request's `field`."""

    placeholder: str
    request: Request
    field: str
    options: Mapping[str, str]  # value to label; the first 25 are shown
    many: bool = False
    once: bool = False
    free_turns: bool = False
    notes: Mapping[str, str] = {}  # value to the smaller line under its label
    people: bool = False  # Discord lists the server's members, and the answer is a Person


Control: TypeAlias = CardButton | Menu


def told_apart(menus: Iterable[Menu]) -> list[Menu]:
    """Menus that make one request, each with an id of its own. The chosen value takes the place of its number."""
    return [menu._replace(request=menu.request.but(**{menu.field: str(number)})) for number, menu in enumerate(menus)]


def in_runs(options: Sequence[T]) -> list[Sequence[T]]:
    """As many at a time as one menu holds."""
    return [options[start : start + MAX_OPTIONS] for start in range(0, len(options), MAX_OPTIONS)]


class FormField(NamedTuple):
    """One input of a form, whose answer goes into the request's `field`: a text box, or with `options` a list."""

    label: str
    field: str
    value: str = ""  # what it holds when the form opens
    hint: str = ""
    required: bool = False
    many: bool = False  # a box of several lines, whose answer is a tuple of them
    options: Mapping[str, str] = {}  # value to label


class Form(NamedTuple):
    """A dialog of up to five inputs, which makes a request when it is submitted. It can't answer another form."""

    title: str
    request: Request
    fields: Sequence[FormField]
    field: str = ""  # if given, the answers all go into this one field of the request, as a dictionary


class CardFile(NamedTuple):
    """A file to download."""

    name: str
    content: bytes


class Picture(NamedTuple):
    """An image shown on the card. The name's suffix gives its format."""

    name: str
    content: bytes
    alt_text: str


class Drawing(NamedTuple):
    """A picture that is yet to be drawn. That is slow, so it waits until the table is free and the card is sent."""

    picture: Callable[[], MapPicture]  # without its background
    in_words: Callable[[], Sequence[str]]  # for its alt text, and for a card that must go without it


class ReplayOf(NamedTuple):
    """The replay of a battle, as everybody may know it. Like a `Drawing`, it is made when its card is sent."""

    battle: str  # its id
    since: int = 0  # the log entry from which it is shown, if it isn't the whole


class Card(NamedTuple):
    """One message: a headline, what changed, a picture, the working in small print, then the next steps.

    All its text is in our own markup. An empty line among `lines` is drawn as a divider.
    """

    lines: Sequence[str] = ()
    controls: Sequence[Control] = ()
    facts: Mapping[str, object] = {}  # the log entry's `result`
    headline: str = ""
    working: Sequence[str] = ()
    details: Sequence[str] = ()  # the lines of `working` that go behind Details if they are long
    abridged: bool = False  # the log says more, at least to some readers, so it always has Details
    entries: Sequence[int] = ()  # the numbers of its entries in the log
    deeds: Sequence[Deed] = ()
    accent: Accent = Accent.PLAIN
    picture: Picture | None = None
    drawing: Drawing | ReplayOf | None = None  # becomes its picture
    files: Sequence[CardFile] = ()
    form: Form | None = None  # opened in place of a message, so only the first card of a reply can have one
    private: bool = False
    edits: bool = False  # takes the place of the card that was pressed, if it is a reply's first
    pings: Sequence[UserId] = ()  # whose answer is awaited
    calls: Sequence[UserId] = ()  # who has been called once it is sent, pinged or not. That starts their clock
    by_dm: Sequence[UserId] = ()  # those of them who have asked for a DM in place of the ping
    role: Literal["", "turn", "end"] = ""  # a turn card, or a battle's closing card
    quiet: bool = False  # with kept turns the channel hears of it later or not at all, unless it was typed
    posts: Sequence[str] = ()  # the ids of what it settles in the outbox, once it is sent

    @property
    def text(self) -> str:
        """Its words without their layout, headline first, as the log keeps them."""
        return "\n".join([*self._headed_lines(), *map(small, self.working)])

    def but(self, **changes: object) -> Self:
        return self._replace(**changes)  # type: ignore[arg-type]

    def followed_by(self, others: Iterable["Card"]) -> "Card":
        """This card with the others' lines, working, controls and facts after its own.

        Their headlines become lines, and a plain card takes the first of their accents.
        """
        cards = [self, *others]
        accent, drawing, quiet = self.accent, self.drawing, self.quiet
        lines, controls, facts = list(self.lines), list(self.controls), dict(self.facts)
        for other in cards[1:]:
            lines += other._headed_lines()
            controls += [control for control in other.controls if control not in controls]
            facts = {**other.facts, **facts}
            accent = other.accent if accent is Accent.PLAIN else accent
            drawing = drawing or other.drawing
            quiet = quiet and (other.quiet or not other.headline)
        return self.but(
            lines=lines,
            controls=controls,
            facts=facts,
            abridged=any(card.abridged for card in cards),
            accent=accent,
            drawing=drawing,
            quiet=quiet,
            **{field: [each for card in cards for each in getattr(card, field)] for field in _JOINED},
        )

    def _headed_lines(self) -> Sequence[str]:
        return [bold(self.headline), *self.lines] if self.headline else self.lines


@singledispatch
def describe(happening: object, view: TableView) -> Card:
    """How a result or an event reads, given what its readers know of the table. Cogs register one for each."""
    raise TypeError(f"nothing describes {type(happening).__name__}")
