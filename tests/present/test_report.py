"""The wording is held by a snapshot. The numbers in it are held to R in tests/stats.

After a deliberate change, run this file as a script to write the snapshot again, and read it.
"""

import re
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from linearmodels import IV2SLS, PanelOLS, RandomEffects
from sklearn.linear_model import ElasticNet, LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from book_fits import DEBT, clustered, fitted, glm, ols, ordinal, panel, poisson, simulated
from reference_values import values
from regbook import UnsoundFitError, describe, load, report, tidy

SNAPSHOT = Path(__file__).with_name("report_snapshot.txt")
DATA = simulated()
HOUSES = "houses price ~ sqft + sqft^2, HC3"
INJURY = "injury Kentucky log(durat) ~ afchnge * highearn"
CARD = "schooling 2SLS log(wage), educ by nearc4"


def elastic_net():
    growth = load("growth")
    x, y = growth.iloc[:, 2:], 100 * growth["growth"]
    pipeline = make_pipeline(StandardScaler(), ElasticNet(max_iter=10_000))
    search = GridSearchCV(pipeline, {"elasticnet__alpha": [0.1, 1.0]}).fit(x[::2], y[::2])
    return report(search, test=(x[1::2], y[1::2]))


def within():
    model = PanelOLS.from_formula(f"{DEBT} + EntityEffects", panel())
    fit = model.fit(cov_type="clustered", cluster_entity=True)
    return report(fit, "unemployment", data=load("public_debt"))


REPORTS = {
    "description": lambda: report(describe(load("europe_gdp")["gdp_pc"])),
    "description in percent": lambda: report(describe(load("duncan")["income"])),
    "description with gaps": lambda: report(describe(load("drinking_age")["deaths"])),
    "clustered": lambda: report(clustered("gdp_pc ~ gdp_per_hour", "europe_gdp", "iso3")),
    "two variables": lambda: report(fitted("duncan income ~ education + prestige")),
    "categories": lambda: report(fitted("duncan income ~ education + type"), "type"),
    "one dummy": lambda: report(ols("income ~ type", "duncan"), "type[T.prof]", level=0.9),
    "no intercept": lambda: report(ols("income ~ education - 1", "duncan")),
    "weighted": lambda: report(fitted("engel weighted by 1 / income^2"), step=100),
    "log on log": lambda: report(fitted("crime log-log, cluster county"), "polpc"),
    "level on log": lambda: report(ols("price ~ np.log(sqft)", "houses"), step=10),
    "interaction": lambda: report(ols("earnings ~ age * gender", "earnings", cov_type="HC1")),
    "two quantities": lambda: report(ols("price ~ sqft * age", "houses"), "sqft", step=100),
    "square": lambda: report(fitted(HOUSES)),
    "beyond the data": lambda: report(fitted(HOUSES), at={"sqft": 9000}),
    "square in logs": lambda: report(fitted(CARD), "exper", data=load("schooling")),
    "bands": lambda: report(ols("price ~ I(sqft > 2000)", "houses")),
    "linear probability": lambda: report(ols("bad ~ int_rate", "loans", cov_type="HC1")),
    "logit": lambda: report(fitted("loans logit bad ~ int_rate")),
    "probit": lambda: report(fitted("loans probit by glm")),
    "boolean outcome": lambda: report(
        glm("late ~ x", DATA.eval("late = event == 1"), sm.families.Binomial())
    ),
    "ordinal": lambda: report(fitted("graduate_school ordinal logit"), step="sd"),
    "ordinal probit": lambda: report(ordinal("probit"), "pared"),
    "multinomial": lambda: report(
        fitted("high_school multinomial prog ~ ses + write"), "write", step=10
    ),
    "poisson": lambda: report(poisson(cov_type="HC0"), "pcnv"),
    "negative binomial": lambda: report(
        smf.negativebinomial("narr86 ~ qemp86 + black", load("arrests")).fit(disp=0), "qemp86"
    ),
    "gamma": lambda: report(fitted("engel gamma, log link")),
    "fixed effects": within,
    "clustered in name only": lambda: report(
        RandomEffects.from_formula("debt ~ 1 + growth", panel()).fit(cov_type="clustered"),
        data=load("public_debt"),
    ),
    "experiment": lambda: report(fitted("job_training re78 ~ treat"), causal=True),
    "instrument": lambda: report(fitted(CARD), data=load("schooling"), causal=True),
    "difference in differences": lambda: report(fitted(INJURY), "afchnge:highearn"),
    "cutoff": lambda: report(
        fitted("drinking_age deaths ~ over * (agecell - 21), HC1"),
        "over",
        at={"age": 0},
        labels={"over": "reaching the drinking age", "age": "age less 21"},
        causal=True,
    ),
    "own words": lambda: report(
        ols("y ~ x", DATA, cov_type="HAC", cov_kwds={"maxlags": 4}),
        labels={"x": "depth", "y": "yield"},
        units={"x": ("foot", "feet"), "y": "tonnes"},
    ),
    "bare arrays": lambda: report(sm.OLS(DATA.y.values, sm.add_constant(DATA.x.values)).fit()),
    "code in the outcome": lambda: report(ols("np.log(visits + 1) ~ x", DATA)),
    "a condition as the outcome": lambda: report(smf.logit("I((y > 5) * 1) ~ z", DATA).fit(disp=0)),
    "true and false": lambda: report(ols("y ~ late", DATA.eval("late = event == 1"))),
    "a dummy in own words": lambda: report(
        ols("y ~ event", DATA), labels={"event": "sex", "y": "wage"}, units={"y": "€"}
    ),
    "coded 1 and 2": lambda: report(ols("y ~ sex", DATA.eval("sex = event + 1"))),
    "three-way interaction": lambda: report(
        ols("y ~ x * event * tall", DATA.eval("tall = (z > 5) * 1"))
    ),
    "a ratio in logs": lambda: report(ols("y ~ np.log(x / w)", DATA.eval("w = z + 9")), "x"),
    "a dummy for each year": lambda: report(
        ols("y ~ x + C(year)", DATA.assign(year=DATA.index % 15))
    ),
    "few clusters": lambda: report(
        ols("y ~ x", DATA, cov_type="cluster", cov_kwds={"groups": DATA["rank"]})
    ),
    "poisson for a risk": lambda: report(
        glm("event ~ x", DATA, sm.families.Poisson(), cov_type="HC0")
    ),
    "fixed dispersion": lambda: report(
        glm("visits ~ x", DATA, sm.families.NegativeBinomial(alpha=0.5))
    ),
    "weak instrument": lambda: report(IV2SLS.from_formula("y ~ 1 + [x ~ z]", DATA).fit()),
    "elastic net": elastic_net,
    "penalised logit": lambda: report(LogisticRegression().fit(DATA[["x", "z"]], DATA["event"])),
}


@pytest.mark.parametrize("name", REPORTS)
def test_wording(name):
    blocks = SNAPSHOT.read_text(encoding="utf-8").strip().split("\n\n")
    snapshot = dict(block.split("\n") for block in blocks)
    assert REPORTS[name]() == snapshot[f"# {name}"]


@pytest.mark.parametrize("name", REPORTS)
def test_causal_words_appear_only_on_request(name):
    text = re.sub(r"fixed effects|random-effects|marginal effect", "", REPORTS[name]())
    causal = re.search(r"\b(effect|raises?|lowers?|causes?|leads to)\b", text)
    assert bool(causal) == (name in ("experiment", "instrument", "cutoff"))


def test_percentages_for_a_logged_outcome_are_exact():
    b = values(INJURY, "estimate")
    exact = 100 * np.expm1(b["afchnge"] + b["afchnge:highearn"])
    assert f"increase of {exact:.0f}% in" in report(fitted(INJURY), "afchnge")


def test_the_base_of_a_logarithm_does_not_change_the_sentence():
    formulas = (f"np.{log}(price) ~ np.{log}(sqft)" for log in ("log", "log2", "log10"))
    assert len({report(ols(formula, "houses"), step=10) for formula in formulas}) == 1


def test_handmade_columns_are_read_as_the_formula_would_be():
    data = DATA.eval("w = x**2").eval("v = x * z")
    assert report(ols("y ~ x + w", data)) == report(ols("y ~ x + I(x**2)", data))
    assert report(ols("y ~ x + w", data), "w") == report(ols("y ~ x + I(x**2)", data))
    assert report(ols("y ~ x + z + v", data)) == report(ols("y ~ x * z", data))
    in_b = ols("y ~ x + group + v", DATA.assign(v=DATA["x"] * (DATA["group"] == "b")))
    assert "vary with group" in report(in_b, "x")
    injury = load("injury").query("ky == 1").eval("both = afchnge * highearn")
    by_hand = ols("np.log(durat) ~ afchnge + highearn + both", injury)
    assert report(by_hand, "both") == report(fitted(INJURY), "afchnge:highearn")


@pytest.mark.parametrize(
    "terms",
    ["x + I(x**2)", "bs(x, df=4)", "cr(x, df=3) - 1", "I(x - x.mean()) + I((x - x.mean())**2)"],
)
def test_a_curve_is_never_given_one_slope(terms):
    text = report(ols(f"y ~ {terms}", DATA))
    assert "follow a curve" in text
    assert "rise of" not in text


@pytest.mark.parametrize(
    "overwrite", [np.log1p, lambda x: x / 1000, lambda x: x - x.mean(), lambda x: x * 12]
)
def test_an_overwritten_column_loses_its_unit(overwrite):
    men = load("job_training")
    men["re78"] = overwrite(men["re78"])
    assert "$" not in report(ols("re78 ~ treat", men))
    assert "$" not in report(describe(men["re78"]))


def test_a_lag_is_a_variable_of_its_own():
    lagged = DATA.assign(before=DATA["x"].shift())
    by_formula = report(ols("y ~ x + x.shift()", DATA), "x", labels={"x.shift()": "before"})
    assert by_formula == report(ols("y ~ x + before", lagged), "x")


def test_a_panel_fit_reads_the_same_with_and_without_an_intercept():
    data = DATA.assign(firm=DATA.index // 10, year=DATA.index % 10).set_index(["firm", "year"])
    with_one, without = (
        report(
            PanelOLS.from_formula(f"y ~ {one}group + x + EntityEffects", data).fit(
                cov_type="clustered", cluster_entity=True
            ),
            labels={"firm": "company"},
            data=data,
        )
        for one in ("1 + ", "")
    )
    assert with_one == without
    assert "30 companies" in without
    assert "clustered by company" in without


def test_a_subset_or_a_corrected_value_keeps_its_unit():
    houses = load("houses").query("pool == 1")
    houses.iloc[0, houses.columns.get_loc("price")] = 123_457
    assert re.search(r"one square foot .* \$.* houses;", report(ols("price ~ sqft", houses)))


def test_a_flipped_dummy_loses_its_name():
    men = load("job_training")
    men["treat"] = 1 - men["treat"]
    assert "ob training" not in report(ols("re78 ~ treat", men))


def test_a_namesake_does_not_borrow_the_catalogues_words():
    own = DATA.rename(columns={"y": "income", "x": "education"})
    assert "percentage" not in report(ols("income ~ education", own))


def test_averaged_rows_are_not_counted_as_the_catalogues_rows():
    means = load("europe_gdp").groupby("country").mean(numeric_only=True)
    assert "(n = 30;" in report(ols("gdp_pc ~ gdp_per_hour", means))


def test_markup_in_a_label_stays_text():
    paragraph = report(ols("y ~ x", DATA), labels={"x": "<b>&"})
    assert "<b>&" in str(paragraph)
    assert re.fullmatch(r"<p>[^<>]*&lt;b&gt;&amp;[^<>]*</p>", paragraph._repr_html_())


@pytest.mark.parametrize(
    ("formula", "options", "message"),
    [
        ("y ~ x", {"term": "age"}, "no variable 'age'"),
        ("y ~ x", {"term": "Intercept"}, "is the intercept"),
        ("y ~ 1", {}, "only an intercept"),
        ("y ~ x", {"labels": {"X": "depth"}}, "given for 'X'"),
        ("y ~ x + z", {"term": "x", "at": {"z": 1}}, "does not interact"),
        ("y ~ x", {"step": {"z": 2}}, "step= names 'z'"),
        ("y ~ group", {"step": 2}, "is a category"),
        ("y ~ C(np.round(x * 3))", {"at": {"x": range(20)}}, "too many"),
    ],
)
def test_bad_requests_are_named(formula, options, message):
    with pytest.raises(ValueError, match=message):
        report(ols(formula, DATA), **options)


@pytest.mark.filterwarnings("ignore:'C' was deprecated")
@pytest.mark.parametrize(
    ("options", "penalty", "alpha", "mix"),
    [
        ({}, "a ridge", 1, 0),
        ({"alpha": 20}, "a ridge", 20, 0),
        ({"C": 0.04}, "a ridge", 25, 0),
        ({"alpha": 5, "l1_ratio": 1}, "a lasso", 5, 1),
        ({"C": 0.125, "l1_ratio": 0.25}, "an elastic net (mix 0.25)", 8, 0.25),
    ],
)
def test_a_penalised_logit_is_reported_with_the_penalty_that_it_used(options, penalty, alpha, mix):
    x, event = DATA["x"] - DATA["x"].mean(), DATA["event"]
    fit = LogisticRegression(**options, tol=1e-10, max_iter=10_000).fit(x.to_frame(), event)
    assert f"under {penalty} penalty, with the penalty fixed at alpha = {alpha}," in report(fit)
    # At the optimum, the slope of the log-likelihood equals that of the penalty.
    intercept, slope = tidy(fit)["estimate"]
    score = x @ (event - 1 / (1 + np.exp(-intercept - slope * x)))
    assert score == pytest.approx(alpha * (mix * np.sign(slope) + (1 - mix) * slope), rel=1e-4)


def test_a_searched_logit_is_reported_with_the_penalty_that_won():
    # The larger penalty leaves no slope, so it must lose.
    search = GridSearchCV(LogisticRegression(), {"alpha": [1e9, 3]}, scoring="neg_log_loss")
    text = report(search.fit(DATA[["x"]], DATA["event"]))
    assert "the penalty (alpha = 3) chosen by five-fold cross-validation" in text


def test_an_exact_fit_is_refused():
    with pytest.raises(UnsoundFitError, match="fits exactly"):
        report(ols("y ~ x", DATA.eval("y = 2 * x + 1")))


if __name__ == "__main__":
    blocks = (f"# {name}\n{write()}\n" for name, write in REPORTS.items())
    SNAPSHOT.write_text("\n".join(blocks), encoding="utf-8")


def test_in_difference_in_differences_only_the_difference_is_an_effect():
    claims = load("injury").query("ky == 1")
    fit = smf.ols("np.log(durat) ~ afchnge * highearn", claims).fit()
    means = np.log(claims.durat).groupby([claims.highearn, claims.afchnge]).mean()
    percent = 100 * np.expm1(means[1, 1] - means[1, 0] - means[0, 1] + means[0, 0])
    text = report(fit, "afchnge:highearn", causal="difference")
    assert text.count("is associated with") == 2
    assert f"treatment is estimated to raise the duration of benefits by {percent:.0f}%" in text
    for term in ("afchnge:highearn", None):
        with pytest.raises(ValueError, match='pass causal="difference"'):
            report(fit, term, causal=True)
    with pytest.raises(ValueError, match="needs two groups"):
        report(smf.ols("durat ~ afchnge", claims).fit(), causal="difference")
