"""A figure that the reader can move. Python draws every state; the page only shows them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from matplotlib import pyplot as plt

from regbook.present.format import show
from regbook.present.style import to_svg

MOST_STATES = 25


@dataclass(frozen=True)
class State:
    value: str
    reading: str
    svg: str


@dataclass(frozen=True, repr=False)
class Explorer:
    """The states of a figure. Anything but the site shows the starting one."""

    control: str
    states: tuple[State, ...]
    start: int

    def __repr__(self) -> str:
        state = self.states[self.start]
        return f"{self.control}: {state.value}. {state.reading}"

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> dict[str, Any]:
        states = [vars(state) for state in self.states]
        return {
            "image/svg+xml": self.states[self.start].svg,
            "application/vnd.regbook.explorer+json": {**vars(self), "states": states},
        }


def explore(
    draw: Callable[[Any], str],
    values: Iterable[Any],
    *,
    control: str,
    start: Any = None,
    format: Callable[[Any], str] = show,
) -> Explorer:
    """A figure that the book's site shows with a slider. Print and notebooks show one state.

    draw     A function of one value. It makes one new figure, and returns a short sentence that
             says what the figure shows.
    values   The 2 to 25 values that the slider steps through.
    control  The slider's name.
    start    The value shown first, and in print. By default, the first.
    format   A function that writes a value beside the slider, such as `pct`.

    >>> import matplotlib.pyplot as plt
    >>> income = rb.load("duncan")["income"]
    >>> def draw(bins):
    ...     counts, _, _ = plt.subplots()[1].hist(income, bins)
    ...     return f"The tallest bar holds {rb.num(counts.max())} occupations."
    >>> rb.explore(draw, [5, 10, 20], control="Bins", start=10)
    Bins: 10. The tallest bar holds 8 occupations.
    """
    steps = list(values)
    if not 2 <= len(steps) <= MOST_STATES:
        raise ValueError(f"a slider takes 2 to {MOST_STATES} values, got {len(steps)}")
    labels = [format(value) for value in steps]
    first = labels[0] if start is None else format(start)
    if first not in labels:
        raise ValueError(f"start={start!r} is not one of the values: {', '.join(labels)}")
    states = (_state(draw, value, label) for value, label in zip(steps, labels, strict=True))
    return Explorer(control, tuple(states), labels.index(first))


def _state(draw: Callable[[Any], str], value: Any, label: str) -> State:
    before = set(plt.get_fignums())
    reading = draw(value)
    drawn = set(plt.get_fignums()) - before
    if len(drawn) != 1 or not isinstance(reading, str):
        raise ValueError(f"draw({value!r}) must make one new figure and return a sentence")
    figure = plt.figure(drawn.pop())
    state = State(label, show(reading), to_svg(figure))
    plt.close(figure)
    return state
