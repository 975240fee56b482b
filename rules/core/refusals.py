"""Refusals and questions: the errors that turn a request down. None of them changes anything."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager

from pydantic import ValidationError


class Refusal(Exception):
    """A request is turned down. Its message is plain text that names the cause and the way out."""

    @property
    def cause(self) -> str:
        """Its first sentence, for when there is no way out to offer."""
        return str(self).partition(". ")[0].removesuffix(".")


class Restarting(Refusal):
    """The bot is stopping, and takes on nothing new."""

    def __init__(self) -> None:
        super().__init__("Adjutant is restarting, and did nothing with that. Try again in a moment.")


class Question(Refusal):
    """The request can go ahead once somebody has answered."""


class NoSession(Question):
    """The request needs a session, and none is running."""

    def __init__(
        self, question: str = "No session is running here. Start one and I'll carry out your command."
    ) -> None:
        super().__init__(question)


class NeedsChoice(Question):
    """One of `options` (value to label) must go into the request's `field`."""

    def __init__(self, question: str, field: str, options: Mapping[str, str]) -> None:
        super().__init__(question)
        self.field = field
        self.options = options


class NeedsConfirmation(NeedsChoice):
    """A choice of one, made by a button labelled `answer`."""

    def __init__(self, question: str, answer: str, field: str = "confirmed", value: str = "true") -> None:
        super().__init__(question, field, {value: answer})


_EXPECTED = {
    "greater_than_equal": "at least {ge}",
    "less_than_equal": "at most {le}",
    "literal_error": "one of {expected}",
    "int_parsing": "a whole number",
    "int_parsing_size": "a smaller number",
    "int_type": "a whole number",
    "int_from_float": "a whole number",
    "bool_parsing": "yes or no",
    "bool_type": "yes or no",
    "too_long": "a list of at most {max_length}",
    "too_short": "a list of at least {min_length}",
    "string_too_long": "at most {max_length} characters",
    "string_too_short": "filled in",
    "missing": "filled in",
}


def expectation(error: ValidationError) -> str:
    """What the first bad value should have been, to follow "must be"."""
    problem = error.errors()[0]
    if wording := _EXPECTED.get(problem["type"]):
        return wording.format(**problem.get("ctx", {})).replace("'", "")
    return problem["msg"].removeprefix("Value error, ").removeprefix("Input should be ")


MOST_FAULTS = 10  # that one refusal names


@contextmanager
def all_faults() -> Iterator[Callable[[], AbstractContextManager[None]]]:
    """Gives a context for each item of a list. Their refusals are raised together at the end."""
    faults: dict[str, None] = {}

    @contextmanager
    def attempt() -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            faults[str(refusal)] = None

    yield attempt
    if faults:
        more = [f"There are {len(faults) - MOST_FAULTS} more faults."] if len(faults) > MOST_FAULTS else []
        raise Refusal("\n".join([*list(faults)[:MOST_FAULTS], *more]))
