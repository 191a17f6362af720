"""Text files as people save them give the clean table, or a message that names the cause."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from regbook import load
from regbook.data.errors import DataError

OUTSIDE = Path(__file__).parents[3] / "shared" / "data" / "outside"
CLEAN = """\
geo,city,year,gdp,rate
NA,Lüderitz,2020,1234.5,-0.25
CH,Genève,2021,22050.25,
FR,Nice,2022,12,1.5
"""
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
EXPECTED = pd.DataFrame(
    {
        "geo": ["NA", "CH", "FR"],
        "city": ["Lüderitz", "Genève", "Nice"],
        "year": [2020, 2021, 2022],
        "gdp": [1234.5, 22050.25, 12],
        "rate": [-0.25, np.nan, 1.5],
    }
)
# More rows than are sampled, so that what follows them has to be found in the whole file.
MANY = 300


@pytest.fixture
def read(tmp_path):
    def read(content, saved_as="utf-8", **keywords):
        path = tmp_path / "mes données.csv"
        path.write_bytes(content.encode(saved_as))
        return load(path, **keywords)

    return read


SPELLINGS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "decimal commas": EUROPEAN,
    "thousands points": EUROPEAN.replace("1234", "1.234").replace("22050", "22.050"),
    "thousands spaces": EUROPEAN.replace("1234", "1\u202f234").replace("22050", "22\xa0050"),
    "thousands commas": CLEAN.replace("1234.5", '"1,234.5"').replace("22050.25", '"22,050.25"'),
    "sep line": "sep=;\n" + EUROPEAN,
    "CR": CLEAN.replace("\n", "\r"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "mixed line ends": CLEAN.replace("\n", "\r", 2).replace("\n", "\r\n"),
    "no final line end": CLEAN.rstrip(),
    "titles": "Output, by city\nUnit:,euros\n\n" + CLEAN,
    "padded titles": "Output;;;;\n;;;;\n" + EUROPEAN,
    "group names": ",Place,,Economy,\n" + CLEAN,
    "source": CLEAN + "Source: Eurostat, 2024\n",
    "legend": CLEAN + ",,,,\nSpecial value,,,,\n:,not available,,,\n",
    "footnote": CLEAN + "* provisional,,,,\n",
    "empty rows": CLEAN.replace("\n", "\n\n,,,,\n  \n"),
    "empty columns": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "separator after data only": CLEAN.replace("\n", ",\n").replace("rate,", "rate"),
    "spaces": CLEAN.replace(",", " , "),
    "true minus": CLEAN.replace("-", "−"),
    "flags": CLEAN.replace("1234.5", "1234.5 p").replace("25,\n", "25,: c\n"),
    **{f"gap {gap}": CLEAN.replace("25,\n", f"25,{gap}\n") for gap in (":", "..", "NA", "#N/A")},
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_gives_the_clean_table(read, spelling):
    assert_frame_equal(read(SPELLINGS[spelling]), EXPECTED, check_exact=True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_encodings(read, encoding):
    assert_frame_equal(read(CLEAN, encoding), EXPECTED)


def test_a_windows_file_asks_for_its_code_page(read):
    with pytest.raises(DataError, match="""encoding="cp1252" for 'Genève'"""):
        read(CLEAN, "cp1252")
    assert_frame_equal(read(CLEAN, "cp1252", encoding="cp1252"), EXPECTED)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["10001"] * MANY + ["01001"], ["10001"] * MANY + ["01001"]),
        (["12345678901234567", "2"], ["12345678901234567", "2"]),
        (["1"] * MANY + ["1.234", "0,5"], [1] * MANY + [1234, 0.5]),
        (["1.234", "0.125"], [1.234, 0.125]),
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["1'234.5", "12"], [1234.5, 12]),
        (["$1,200.50", "-$3"], [1200.5, -3]),
        (["5,5 %", "7 %"], [5.5, 7]),
        (["1,5"] * MANY + ["2,5 p", ": c", "3 bep", "4 (e)"], [1.5] * MANY + [2.5, np.nan, 3, 4]),
        (['"1,5 p"', '": z"', "2 "], [1.5, np.nan, 2]),
        (["1 234,5 p", "2"], [1234.5, 2]),
        (["NA", "NA"], ["NA", "NA"]),
        (["male", "NA"], ["male", np.nan]),
        (["TRUE", "FALSE"], [True, False]),
        (["<b>", "$5", "#x", "a_b*"], ["<b>", "$5", "#x", "a_b*"]),
        (['5" pipe', '"a;\nb"'], ['5" pipe', "a;\nb"]),
        (["15-24", "25-34"], ["15-24", "25-34"]),
    ],
)
def test_column_values(read, cells, expected):
    frame = read("x;n\n" + "".join(f"{cell};1\n" for cell in cells))
    pd.testing.assert_series_equal(frame.x, pd.Series(expected, name="x"))


def test_a_flag_is_dropped_only_from_numbers(read):
    frame = read("flat,rent\n" + "Mill Lane 2 b,500 p\n" * MANY + "Mill Lane 3 e,: c\n")
    assert frame.flat.unique().tolist() == ["Mill Lane 2 b", "Mill Lane 3 e"]
    assert frame.rent.sum() == 500 * MANY


@pytest.mark.parametrize("cell", ["5 m", "5 bn", "5 p 6", "x5 p"])
def test_what_is_not_a_flag_is_named_as_typed(read, cell):
    with pytest.raises(DataError, match=f"line {MANY + 2}, column 'x': '{cell}' is not a"):
        read("x,n\n" + "1.5 p,1\n2.5,1\n" * (MANY // 2) + f"{cell},1\n")


@pytest.mark.parametrize(
    "cells",
    [
        ("2024-02-01", "2024-01-31"),
        ("2024/02/01", "2024/01/31"),
        ("01/02/2024", "31/01/2024"),
        ("2/1/2024", "1/31/2024"),
        ("01.02.2024", "31.01.2024"),
        ("1 Feb 2024", "January 31, 2024"),
    ],
)
def test_dates(read, cells):
    frame = read("day;n\n{};1\n{};2\n".format(*cells))
    assert list(frame.day) == [pd.Timestamp(2024, 2, 1), pd.Timestamp(2024, 1, 31)]


@pytest.mark.parametrize(
    ("content", "message", "keywords", "expected"),
    [
        ("x;n\n1.234;1\n", r"line 2, column 'x': '1.234'.*decimal=", {"decimal": ","}, [1234]),
        ('x,n\n"1,234",1\n', r"line 2.*'1,234'.*decimal=", {"decimal": "."}, [1234]),
        (
            "x,n\n01/02/2024,1\n",
            r"line 2.*dates=",
            {"dates": "%d/%m/%Y"},
            [pd.Timestamp(2024, 2, 1)],
        ),
        ("x,n\n31/01/99,1\n", "century", {"dates": "%d/%m/%y"}, [pd.Timestamp(1999, 1, 31)]),
        ("x,n\n1,1\n2,1\n-,1\n", r"line 4.*missing=\['-'\]", {"missing": "-"}, [1, 2, np.nan]),
        ("x,n\n1,1\n2,1\n3+,1\n", r"line 4.*text=\['x'\]", {"text": ["x"]}, ["1", "2", "3+"]),
        ("x,n\na,1\nb,2\nTotal,3\n", "line 4.*last=3", {"last": 3}, ["a", "b"]),
        ("x,1,2\na,5,6\n", "line 1.*header=", {"header": 1}, ["a"]),
    ],
)
def test_a_keyword_settles_what_is_ambiguous(read, content, message, keywords, expected):
    with pytest.raises(DataError, match=message):
        read(content)
    pd.testing.assert_series_equal(read(content, **keywords).x, pd.Series(expected, name="x"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no table"),
        ("x,y\n", "no data"),
        ("x,x\n1,2\n", "two columns 'x'"),
        ("1.5,2\n3.5,4\n", "line 1 should name the columns"),
        ("x,y,z\n1,2,3\n4,5\n6,7,8\n", "line 3 has 2 cells"),
        ("x,y\n1,2\n4,5,5\n6,7\n", "line 3 has 3 cells"),
        ('x,y\na,2\n"b,5\nc,7\n', "line 3.*stray"),
        ("x,y\nkg,m\n1,2\n3,4\n", "line 2, column 'x': 'kg'"),
        ('x,y\n"a\nb",1\n\nc,2\nd,about 3\n', "line 6, column 'y': 'about 3'"),
        ("x,y\n1,1\n2,1\n5 bn,1\n", "'5 bn'"),
        ("x,y\n1,1\n2,1\n(3),1\n", r"'\(3\)' is not a plain number"),
        ("x,y\n31/01/2024,1\n01/30/2024,1\n", "line 3.*not a date"),
        *(
            ("x,y\n" + f"{date},1\n" * MANY + f"{stray},1\n", f"line {MANY + 2}.*'{stray}' is not")
            for date in ("2024-01-31", "2024-01-31T03:04:05Z")
            for stray in ("today", "2024", "2024-02-30")
        ),
        ("x,y\n2024-01-31T03:04Z,1\n2024-02-01 03:04,1\n", "line 3.*no time zone"),
        ("x;y\n" + "1.234,5;1\n" * MANY + "1.5;1\n", f"line {MANY + 2}.*'1.5'.*decimal mark"),
        ("x;y\n" + "1;1\n" * MANY + "1.234;1\n", f"line {MANY + 2}.*two ways"),
    ],
)
def test_refuses_with_the_cause(read, content, message):
    with pytest.raises(DataError, match=message):
        read(content)


@pytest.mark.parametrize("later", ["2024-07-01T11:00:00+01:00", "2024-07-01T12:00:00+02:00"])
def test_times_with_a_zone_become_utc(read, later):
    frame = read(f"time,n\n2024-01-31T03:04:05+01:00,1\n..,2\n{later},3\n")
    expected = pd.to_datetime(["2024-01-31 02:04:05", None, "2024-07-01 10:00:00"], utc=True)
    pd.testing.assert_series_equal(frame.time, pd.Series(expected, name="time"))


def test_a_date_can_stand_for_a_missing_one(read):
    frame = read("end,n\n" + "9999-12-31,1\n" * MANY + "2024-01-31,1\n", missing="9999-12-31")
    assert list(frame.end.dropna()) == [pd.Timestamp(2024, 1, 31)]


def test_a_spreadsheets_day_numbers(read):
    frame = read("date,price\n45293,45293\n")
    assert (frame.date[0], frame.price[0]) == (pd.Timestamp(2024, 1, 2), 45293)


def test_namibia_among_places(read):
    assert list(read("geo,x\nNA,1\nChad,2\n").geo) == ["NA", "Chad"]


def test_the_end_of_a_long_file_gets_the_same_care(read):
    rows = 'a,"two\nlines, quoted",10001,"1,050.5"\n' * 70_000
    frame = read(f"name,note,zip,x\n{rows}Zürich,,01001,3\n")
    assert len(frame) == 70_001
    assert list(frame.iloc[0]) == ["a", "two\nlines, quoted", "10001", 1050.5]
    assert list(frame.iloc[-1].dropna()) == ["Zürich", "01001", 3]


def test_a_blank_name_does_not_hide_the_header(read):
    assert list(read("a,,c\nx,2020,2021\ny,2020,2021\n")) == ["a", "column_2", "c"]
    assert list(read('"","x"\n"1",5\n"2",6\n')) == ["column_1", "x"]


def test_narrow_tables(read):
    assert read("x\n1,5\n2,25\n").to_dict("list") == {"x": [1.5, 2.25]}
    frame = read("Exported,2024-01-01\nUser,Ada\n\nx,y\n1,2\n3,4\n")
    assert frame.to_dict("list") == {"x": [1, 3], "y": [2, 4]}


def test_years_as_column_names(read):
    frame = read(
        '"Data Source","WDI",\n\n"Country","Code","2020","2021",\n"Chad","TCD","1.5","",\n'
    )
    assert list(frame) == ["Country", "Code", "2020", "2021"]


def test_a_last_row_with_only_a_name_is_data(read):
    assert list(read("country,x,y\nChad,1,2\nZambia,,\n").country) == ["Chad", "Zambia"]
    assert list(read("a,b,c\nu,v,w\n\np,q,\n").a) == ["u", "p"]


def test_columns_are_found_in_any_letter_case(read):
    frame = read(CLEAN.replace("gdp", " GDP "), columns=["gdp", "geo"])
    assert_frame_equal(frame, EXPECTED[["gdp", "geo"]])
    with pytest.raises(DataError, match=r"'gpd' is missing.*'gdp'"):
        read(CLEAN, columns=["gpd"])


def test_records_units_and_skipped_rows(read):
    attrs = read("Prices\nx,n\n$5,1\n$6,2\nSource: a shop\n").attrs
    assert attrs["columns"]["x"]["unit"] == "dollars"
    assert attrs["skipped"] == ["Prices", "Source: a shop"]


@pytest.mark.parametrize(("name", "limit"), [("big.csv", 250), ("big.xlsx", 50)])
def test_size_limit(tmp_path, name, limit):
    with (tmp_path / name).open("wb") as file:
        file.truncate((limit + 1) * 10**6)
    with pytest.raises(DataError, match=f"limit of {limit} MB"):
        load(tmp_path / name)


@pytest.mark.skipif(not OUTSIDE.is_dir(), reason="needs files that are not in the repository")
def test_real_files_agree_with_pandas():
    for path in sorted(OUTSIDE.glob("*.csv")):
        assert_frame_equal(load(path), pd.read_csv(path), check_dtype=False)
