"""The zip and the data cards hold what the published pages use, and nothing else."""

import io
import zipfile

import pytest
import yaml

from courses import Course, cell, holders, messages, published

SETS = ("loaded", "twin", "named", "by_path", "marks", "set_up", "linked")
PAGE = (
    cell("import os, sqlite3, pandas as pd, regbook as rb\nimport statsmodels.formula.api as smf")
    + cell("rb.report(smf.ols('y ~ x', rb.load('load' + 'ed')).fit())")
    + cell("pd.read_csv(os.path.join('data', 'week1', 'scores.csv'))")
    + cell("sqlite3.connect('data/base.db').close()")
    + cell("# Not 'data/week2/scores.csv', which is only named.\nopen('data/out.csv').read();")
    + cell("rb.load('linked');")
    + cell("rb.load('set_up');", tags="[remove-cell]")
    + ":::{exercise}\nFor ten marks, fit `named` and `data/by_path.csv`.\n:::\n\n"
    + "The column `marks` is not a data set.\n\n```{data-cards}\n```"
)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("data")
    course = Course.of(root / "book", {"one": PAGE})
    columns = {"x": {"label": "dose"}, "y": {"label": "height"}}
    catalogue = {name: {"title": f"Card {name}", "columns": dict(columns)} for name in SETS}
    course.write("data/catalogue.yml", yaml.safe_dump(catalogue, sort_keys=False))
    for name in (*SETS[:-1], "week1/scores", "week2/scores"):
        course.write(f"data/{name}.csv", f"x,y\n1,2\n2,{5 + (name == 'twin')}\n3,5\n4,9\n")
    (course.root / "data/base.db").touch()
    (root / "private.csv").write_text("x,y\n1,7654321\n")
    for link in ("out.csv", "linked.csv"):
        (course.root / "data" / link).symlink_to(root / "private.csv")
    return course, course.build("notebooks").stderr


def test_the_zip_has_the_files_that_are_read_or_named_in_an_exercise(built):
    bundle = zipfile.ZipFile(built[0].site / "notebooks.zip")
    data = {name.removeprefix("notebooks/data/") for name in bundle.namelist() if "s/data/" in name}
    expected = {"loaded.csv", "named.csv", "by_path.csv", "week1/scores.csv", "base.db"}
    assert data == {"catalogue.yml", *expected}
    catalogue = yaml.safe_load(io.BytesIO(bundle.read("notebooks/data/catalogue.yml")))
    assert list(catalogue) == ["loaded", "named", "by_path"]
    assert catalogue["loaded"]["columns"]["x"] == {"label": "dose"}


def test_only_those_sets_have_cards(built):
    cards = [h2.text_content().split()[-1] for h2 in built[0].article("one").iter("h2")]
    assert cards == ["loaded#", "named#", "by_path#", "linked#"]


def test_a_link_out_of_data_is_not_followed(built):
    course, said = built
    assert holders(published(course.site), "7654321") == []
    assert [each.partition(" leads")[0] for each in messages(said, "one.md")] == [
        "one.md:25: note: data/out.csv",
        "one.md:31: note: data/linked.csv",
    ]
