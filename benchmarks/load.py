"""Time `regbook.load` against `pandas.read_csv` on a million rows, and print a Markdown table."""

import tempfile
import time
import timeit
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from regbook import load

ROWS, REPEATS = 10**6, 11
EUROPEAN = {"sep": ";", "decimal": ","}


def files() -> Iterator[tuple[str, pd.DataFrame, dict, dict]]:
    """Each file's name and table, and pandas' options for writing it and for reading it."""
    rng = np.random.default_rng(0)
    decimals = pd.DataFrame(rng.normal(0, 100, (ROWS, 8)).round(2)).add_prefix("x")
    mixed = pd.DataFrame(
        {
            "city": rng.choice(["Zürich", "Paris", "New York", "Oslo"], ROWS),
            "year": rng.integers(1990, 2020, ROWS),
            "a": rng.normal(0, 1e4, ROWS).round(2),
            "b": rng.random(ROWS).round(5),
            "c": np.where(rng.random(ROWS) < 0.1, np.nan, rng.random(ROWS).round(3)),
        }
    )
    days = pd.Timestamp("2000") + pd.to_timedelta(rng.integers(0, 5000, ROWS), "D")
    grouped = [f"{a:_.2f}".replace(".", ",").replace("_", ".") for a in mixed.a]
    flagged = [a if row % 9 else f"{a} p" for row, a in enumerate(mixed.a)]
    windows = EUROPEAN | {"encoding": "cp1252"}
    yield "Eight decimal columns", decimals, {}, {}
    yield "One text and four numeric columns", mixed, {}, {}
    yield "… with Windows line ends", mixed, {"lineterminator": "\r\n"}, {}
    yield "… with quotes", mixed, {"quoting": 2}, {}
    yield "… with an identifier", mixed.assign(id="id" + mixed.index.astype(str)), {}, {}
    yield "… with dates", mixed.assign(day=days), {}, {"parse_dates": ["day"]}
    times = days + pd.to_timedelta(rng.integers(0, 86400, ROWS), "s")
    yield "… with dates and times", mixed.assign(time=times), {}, {"parse_dates": ["time"]}
    yield "… with decimal commas, in Windows-1252", mixed, windows, windows
    yield (
        "… with thousands points",
        mixed.assign(a=grouped),
        EUROPEAN,
        EUROPEAN | {"thousands": "."},
    )
    yield "… with Eurostat's flags", mixed.assign(a=flagged), {}, {"dtype": {"a": "str"}}
    bulk = mixed.assign(a=[f"{a} " if isinstance(a, float) else a for a in flagged])
    bulk = bulk.assign(c=[": c" if np.isnan(c) else f"{c} " for c in mixed.c])
    yield "… as in Eurostat's TSV downloads", bulk, {"sep": "\t"}, {"sep": "\t"}


def main() -> None:
    print("| File | `read_csv` | `load` | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for name, frame, writing, reading in files():
            frame.to_csv(path, index=False, **writing)
            readers = (partial(pd.read_csv, path, **reading), partial(load, path))
            # Taking turns, both readers meet the same load on the machine.
            times = [
                [timeit.timeit(read, timer=time.process_time, number=1) for read in readers]
                for _ in range(REPEATS)
            ]
            theirs, ours = np.min(times, axis=0)
            print(f"| {name} | {theirs:.2f} s | {ours:.2f} s | {ours / theirs:.1f} |", flush=True)


if __name__ == "__main__":
    main()
