"""Workbooks and Stata files."""

from datetime import date

import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook
from pandas.testing import assert_frame_equal

from regbook import load
from regbook.data.errors import DataError


def workbook(path, **sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_messy_sheet(tmp_path):
    rows = [
        [],
        [None, "Output by region"],
        [None, " geo ", "code", "day", "x", "n"],
        [None, "NA", "01001", date(2024, 2, 1), 1.234, 1],
        [],
        [None, "DE", "10001", date(2024, 1, 31), ":", "2,000"],
        [None, "Source: a survey"],
    ]
    expected = {
        "geo": ["NA", "DE"],
        "code": ["01001", "10001"],
        "day": pd.to_datetime(["2024-02-01", "2024-01-31"]),
        "x": [1.234, np.nan],
        "n": [1, 2000],
    }
    assert_frame_equal(load(workbook(tmp_path / "a.xlsx", data=rows)), pd.DataFrame(expected))


def test_a_fault_is_placed_by_its_row(tmp_path):
    path = workbook(tmp_path / "a.xlsx", data=[[], ["two\nlines", "y"], [1, 1], [2, 2], [3, "ten"]])
    with pytest.raises(DataError, match="row 5, column 'y': 'ten'"):
        load(path)


def test_several_sheets_need_a_choice(tmp_path):
    path = workbook(tmp_path / "a.xlsx", first=[["x"], [1]], second=[["x"], [2]])
    with pytest.raises(DataError, match="sheet='first' or sheet='second'"):
        load(path)
    assert list(load(path, sheet="second").x) == [2]


def test_a_read_me_sheet_is_passed_over(tmp_path):
    path = workbook(tmp_path / "a.xlsx", about=[["Read me"]], data=[["x", "y"], [1, 2]])
    assert list(load(path)) == ["x", "y"]


@pytest.mark.parametrize("name", ["a.xlsx", "a.xls", "a.dta"])
def test_a_damaged_file(tmp_path, name):
    (tmp_path / name).write_text("x,y\n1,2\n")
    with pytest.raises(DataError, match="not a readable"):
        load(tmp_path / name)


def test_stata_labels_and_types(tmp_path):
    columns = {"age": [30, 99], "union": [0, 1], "health": [2, 1]}
    pd.DataFrame(columns, dtype="int8").assign(geo=["NA", "DE"]).to_stata(
        tmp_path / "a.dta",
        write_index=False,
        variable_labels={"age": "age at interview"},
        value_labels={
            "age": {99: "refused"},
            "union": {0: "no", 1: "yes"},
            "health": {1: "poor", 2: "good"},
        },
    )
    frame = load(tmp_path / "a.dta")
    assert list(frame.age**2) == [900, 9801]
    assert list(frame.union) == [0, 1]
    assert list(frame.geo) == ["NA", "DE"]
    assert list(frame.health) == ["good", "poor"]
    assert list(frame.health.cat.categories) == ["poor", "good"]
    assert frame.attrs["columns"]["age"]["label"] == "age at interview"
    assert frame.attrs["columns"]["union"]["names"] == {0: "no", 1: "yes"}
    assert list(load(tmp_path / "a.dta", missing=99).age.isna()) == [False, True]


def stata_with(word, encoding, version, path):
    """A file with `word` in `encoding` as a cell, a variable label and a value label."""
    stored = word.encode(encoding)
    blank = "#" * len(stored)
    pd.DataFrame({"city": [blank, "Oslo"], "home": [2, 3], "n": [1, 9]}).to_stata(
        path,
        version=version,
        write_index=False,
        variable_labels={"home": blank},
        value_labels={"home": {2: blank, 3: "Oslo"}, "n": {9: blank}},
    )
    path.write_bytes(path.read_bytes().replace(blank.encode(), stored))
    return path


def spellings(frame):
    wording = frame.attrs["columns"]
    return {frame.city[0], frame.home[0], wording["home"]["label"], wording["n"]["names"][9]}


@pytest.mark.parametrize("version", [114, 117, 118])
@pytest.mark.parametrize(("word", "encoding"), [("Třebíč", "cp1250"), ("l’été", "cp1252")])
def test_stata_text_in_a_code_page(tmp_path, version, word, encoding):
    path = stata_with(word, encoding, version, tmp_path / "a.dta")
    with pytest.raises(DataError, match=f"""(?s)unicode translate.*"{encoding}" for '{word}'"""):
        load(path)
    assert spellings(load(path, encoding=encoding)) == {word}
    with pytest.raises(DataError, match="not ascii throughout"):
        load(path, encoding="ascii")


@pytest.mark.parametrize("version", [114, 117, 118, 119])
@pytest.mark.parametrize(
    ("word", "encoding"), [("Třebíč", "utf-8"), ("Genève", "utf-8"), ("Zürich", "cp1252")]
)
def test_stata_text_that_leaves_no_doubt(tmp_path, version, word, encoding):
    assert spellings(load(stata_with(word, encoding, version, tmp_path / "a.dta"))) == {word}


def test_stata_times_with_leap_seconds_stay_numbers(tmp_path):
    path = tmp_path / "a.dta"
    frame = pd.DataFrame({"time": pd.to_datetime(["1960-01-01 00:00:02"])})
    frame.to_stata(path, write_index=False, convert_dates={"time": "tc"})
    path.write_bytes(path.read_bytes().replace(b"%tc", b"%tC"))
    assert list(load(path).time) == [2000]
