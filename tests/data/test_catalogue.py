"""The catalogue, and the data sets loaded through it."""

import pickle
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from regbook import describe, load, report
from regbook.data.catalogue import read_catalogue
from regbook.data.errors import DataError

DATA = Path(__file__).parents[2] / "data"
BOOK = read_catalogue(DATA)
SURVEY = """
survey:
  row: [person, people]
  columns:
    Age: {label: age, unit: years}
    agrees: {categories: [no, yes], ordered: true}
"""


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A book of its own, with the working directory in a chapter's folder."""
    (tmp_path / "book" / "part").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "book" / "part")
    folder = tmp_path / "data"
    folder.mkdir()
    (folder / "catalogue.yml").write_text(SURVEY)
    (folder / "survey.csv").write_text("Age,agrees\n30,yes\n40,no\n")
    return folder


def test_every_file_is_catalogued():
    assert {entry.path for entry in BOOK.values()} == set(DATA.glob("*.csv"))


@pytest.mark.parametrize("name", BOOK)
def test_agrees_with_pandas(name):
    frame, plain = load(name), pd.read_csv(BOOK[name].path)
    assert list(BOOK[name].columns) == list(plain)
    assert_frame_equal(frame.astype(plain.dtypes), plain, check_exact=True)


@pytest.mark.parametrize("name", BOOK)
def test_saved_again_by_a_european_excel(name, course):
    (course / "catalogue.yml").write_bytes((DATA / "catalogue.yml").read_bytes())
    copy = course / f"{name}.csv"
    copy.write_bytes(BOOK[name].path.read_bytes())
    clean = load(name)
    shouted = pd.read_csv(copy).rename(columns=lambda column: f"{column.upper()} ")
    shouted.to_csv(
        copy, sep=";", decimal=",", index=False, encoding="cp1252", lineterminator="\r\n"
    )
    if copy.read_bytes().isascii():
        assert_frame_equal(load(name), clean, check_exact=True)
    else:
        with pytest.raises(DataError, match="""encoding="cp1252" for 'São'"""):
            load(name)
    assert_frame_equal(load(name, encoding="cp1252"), clean, check_exact=True)


def test_report_reads_a_catalogued_file_that_was_saved_again(course):
    (course / "catalogue.yml").write_bytes((DATA / "catalogue.yml").read_bytes())
    pd.read_csv(DATA / "europe_gdp.csv").to_csv(
        course / "europe_gdp.csv", sep=";", decimal=",", index=False
    )
    assert report(describe(load("europe_gdp").gdp_pc)).startswith("The median GDP per person is $")


def test_report_keeps_the_wording_of_a_file_that_needs_its_encoding(course):
    (course / "survey.csv").write_text("Age,agrees,city\n30,yes,Genève\n40,no,Nîmes\n", "cp1252")
    ages = load("survey", encoding="cp1252").Age
    assert report(describe(ages)).startswith("The median age is 35")


def test_categories_and_wording(course):
    frame = pickle.loads(pickle.dumps(load("survey")))
    assert frame.agrees.dtype == pd.CategoricalDtype(["no", "yes"], ordered=True)
    assert frame.attrs["rows"] == "people"
    assert frame.attrs["columns"]["Age"] == {"label": "age", "unit": "years", "singular": "year"}


def test_a_path_is_tried_from_here_and_then_from_the_root(course):
    assert_frame_equal(load("data/survey.csv"), load("survey"))
    Path("data").mkdir()
    Path("data/survey.csv").write_text("x\n1\n")
    assert list(load("data/survey.csv")) == ["x"]


def test_a_changed_file_is_picked_up(course):
    load("survey")
    (course / "survey.csv").write_text("Age,agrees\n31,YES\n40,NA\n")
    frame = load("survey")
    assert list(frame.Age) == [31, 40]
    assert list(frame.agrees.cat.codes) == [1, -1]


def test_the_shipped_catalogue_serves_outside_a_book(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert len(load("duncan")) == 45


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("agrees\nyes\n", "'Age' is missing"),
        ("Age,agrees\nold,yes\n", "line 2, column 'Age': 'old' is not a number"),
        ("Age,agrees\n1990-01-31,yes\n", "'Age' has dates"),
        ("Age,agrees\n1,yes\n2,maybe\n", r"line 3, column 'agrees': 'maybe'.*\(no, yes\)"),
    ],
)
def test_a_file_that_departs_from_its_entry(course, content, message):
    (course / "survey.csv").write_text(content)
    with pytest.raises(DataError, match=message):
        load("survey")


@pytest.mark.parametrize(
    ("catalogue", "message"),
    [
        ("survey:\n  title: a: b\n", "line 2: this is not valid YAML"),
        (SURVEY.replace("label", "lable"), r"survey.columns.Age.*'lable'.*'label'"),
        (SURVEY.replace("label: age", "label: age, in full"), "comma in quotes"),
        (SURVEY.replace("[person, people]", "person"), "survey.row must be a list"),
        (SURVEY.replace("true", "ja"), "true or false"),
        (SURVEY + SURVEY, "'survey' is listed twice"),
        ("survey: {file: gone.csv}", "Cannot read .*gone.csv"),
        ("surveys: {}", "no data set called 'survey'. Did you mean 'surveys'"),
    ],
)
def test_mistakes_in_the_catalogue(course, catalogue, message):
    (course / "catalogue.yml").write_text(catalogue)
    with pytest.raises(DataError, match=message):
        load("survey")


def test_loading_imports_nothing_heavy():
    code = "import sys, regbook; regbook.load('houses'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "scipy", "statsmodels", "sklearn", "sphinx"} & set(modules)
