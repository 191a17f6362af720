import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from linearmodels import IV2SLS, IVGMM, BetweenOLS, PanelOLS, PooledOLS, RandomEffects
from sklearn import linear_model as linear
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from statsmodels.miscmodels.ordinal_model import OrderedModel

from book_fits import DEBT, glm, ols, panel, simulated
from regbook import UnsoundFitError, load, tidy
from regbook.stats.models.adapt import adapt

# These fits are broken on purpose, and the libraries sometimes say so.
pytestmark = pytest.mark.filterwarnings("ignore")

DATA = simulated()
BFGS = {"method": "bfgs", "maxiter": 500, "disp": 0}
LIKELIHOODS = {
    "logit": ("event", lambda f, d: smf.logit(f, d).fit(**BFGS)),
    "probit": ("event", lambda f, d: smf.probit(f, d).fit(**BFGS)),
    "glm": ("event", lambda f, d: glm(f, d, sm.families.Binomial())),
    "poisson": ("visits", lambda f, d: glm(f, d, sm.families.Poisson())),
    "ordinal": ("rank", lambda f, d: OrderedModel.from_formula(f, d, distr="logit").fit(**BFGS)),
    "multinomial": ("rank", lambda f, d: smf.mnlogit(f, d).fit(**BFGS)),
}


@pytest.mark.parametrize("kind", LIKELIHOODS)
def test_quasi_separation_is_refused_and_one_contrary_row_ends_it(kind):
    outcome, fit = LIKELIHOODS[kind]
    data = simulated(2000).assign(rare=0)
    data.loc[data.index[data[outcome] == 0][:3], "rare"] = 1
    with pytest.raises(UnsoundFitError, match=r"separation: .* by rare, so"):
        tidy(fit(f"{outcome} ~ x + rare", data))
    data.loc[
        [data.index[data[outcome] == value][0] for value in data[outcome].unique()], "rare"
    ] = 1
    assert tidy(fit(f"{outcome} ~ x + rare", data))["std_error"].max() < 2


def test_separation_by_a_combination_is_refused():
    with pytest.raises(UnsoundFitError, match=r"separation: .* by x, z"):
        tidy(glm("won ~ x + z", DATA.eval("won = (x > z) * 1"), sm.families.Binomial()))


def test_a_steep_but_finite_logit_is_accepted():
    data = simulated(5000)
    data["won"] = (30 * (data["x"] - 5) + np.random.default_rng(1).logistic(size=5000) > 0) * 1
    slope = tidy(smf.logit("won ~ x", data).fit(disp=0)).loc["x"]
    assert slope["conf_low"] < 30 < slope["conf_high"]


@pytest.mark.parametrize("kind", ["ols", *LIKELIHOODS])
def test_collinear_columns_are_named(kind):
    outcome, fit = LIKELIHOODS.get(kind, ("y", ols))
    with pytest.raises(UnsoundFitError, match="columns x, feet are collinear"):
        tidy(fit(f"{outcome} ~ x + z + feet", DATA.eval("feet = x * 3.28")))


def test_an_unused_category_is_named():
    with pytest.raises(UnsoundFitError, match=r"type\[T.prof\] is zero in every row"):
        tidy(ols("income ~ type", load("duncan").query("type != 'prof'")))


@pytest.mark.parametrize("fit", [ols, lambda f, d: glm(f, d, sm.families.Gaussian())])
def test_raw_powers_of_a_year_are_ill_conditioned(fit):
    data = DATA.eval("year = 1950 + 8 * x")
    with pytest.raises(UnsoundFitError, match="ill-conditioned"):
        tidy(fit("y ~ year + I(year**2) + I(year**3)", data))


@pytest.mark.parametrize("fit", [ols, lambda f, d: glm(f, d, sm.families.Gaussian())])
def test_a_quadratic_in_the_year_is_sound(fit):
    table = tidy(fit("y ~ year + I(year**2)", DATA.eval("year = 1950 + 8 * x")))
    centred = tidy(ols("y ~ x + I(x**2)", DATA))
    assert table["statistic"].iloc[2] == pytest.approx(centred["statistic"].iloc[2], rel=1e-4)


@pytest.mark.parametrize(
    "fit",
    [
        lambda: smf.logit("event ~ x + z", DATA).fit(maxiter=1, disp=0),
        lambda: smf.glm("visits ~ x + z", DATA, family=sm.families.Poisson()).fit(maxiter=1),
        lambda: OrderedModel(DATA["rank"], DATA[["x", "z"]]).fit(maxiter=10, disp=0),
        lambda: smf.logit("event ~ x + z", DATA).fit(method="bfgs", gtol=0.3, disp=0),
        lambda: linear.Lasso(1e-6, max_iter=1).fit(DATA[["x", "z"]], DATA["y"]),
    ],
)
def test_a_fit_that_stopped_short_is_refused(fit):
    with pytest.raises(UnsoundFitError, match="did not converge"):
        tidy(fit())


def test_alphabetical_ordinal_categories_are_refused_unless_declared():
    school = load("graduate_school")
    text = school.assign(apply=school["apply"].astype(str))
    coded = text.assign(code=text["apply"].astype("category").cat.codes)
    for model in (
        OrderedModel(text["apply"].astype("category"), text[["gpa"]]),
        OrderedModel.from_formula("code ~ gpa", coded),
    ):
        with pytest.raises(UnsoundFitError, match="alphabetical order"):
            tidy(model.fit(**BFGS))
    grades = DATA.assign(grade=pd.Categorical.from_codes(DATA["rank"], list("ABC"), ordered=True))
    assert "A|B" in tidy(OrderedModel.from_formula("grade ~ x", grades).fit(**BFGS)).index
    declared = OrderedModel(school["apply"], school[["gpa"]]).fit(**BFGS)
    assert "unlikely|somewhat likely" in tidy(declared).index


@pytest.mark.parametrize(
    "model",
    [
        lambda rhs: RandomEffects.from_formula(f"debt ~ {rhs}growth", panel()),
        lambda rhs: PooledOLS.from_formula(f"debt ~ {rhs}growth", panel()),
        lambda rhs: IV2SLS.from_formula(f"y ~ {rhs}[x ~ visits]", DATA),
    ],
)
def test_linearmodels_needs_an_intercept_or_its_explicit_removal(model):
    with pytest.raises(UnsoundFitError, match=r'no intercept.*"1 \+"'):
        tidy(model("").fit())
    assert not adapt(model("0 + ").fit()).has_intercept


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(
    ("estimator", "effects"),
    [
        (PooledOLS, ""),
        (RandomEffects, ""),
        (PanelOLS, " + EntityEffects"),
        (PanelOLS, " + EntityEffects + TimeEffects"),
    ],
)
def test_the_clusters_of_a_panel_fit_are_the_ones_really_used(estimator, effects, weighted):
    data = panel().sample(frac=1, random_state=0)
    model = estimator.from_formula(
        DEBT + effects, data, weights=data["spending"] if weighted else None
    )
    initial = pd.Series(pd.factorize(data["country"].str[0])[0], data.index)
    for options, kind, names in [
        ({}, "robust", []),
        ({"group_debias": True, "debiased": False}, "robust", []),
        ({"cluster_entity": True}, "clustered", ["iso3"]),
        ({"cluster_time": True, "group_debias": True}, "clustered", ["year"]),
        ({"cluster_entity": True, "cluster_time": True}, "clustered", ["iso3", "year"]),
        ({"clusters": initial}, "clustered", []),
    ]:
        errors = adapt(model.fit(cov_type="clustered", **options)).errors
        assert (errors.kind, [groups.name for groups in errors.clusters]) == (kind, names)


def test_clusters_of_one_row_are_merely_robust():
    formula, groups = "y ~ 1 + [x ~ visits]", pd.Series(DATA.index // 10)
    assert (
        adapt(IV2SLS.from_formula(formula, DATA).fit(cov_type="clustered")).errors.kind == "robust"
    )
    fit = ols("y ~ x", DATA, cov_type="cluster", cov_kwds={"groups": np.arange(len(DATA))})
    assert adapt(fit).errors.kind == "robust"
    for estimator in (IV2SLS, IVGMM):
        fit = estimator.from_formula(formula, DATA).fit(cov_type="clustered", clusters=groups)
        assert adapt(fit).errors.clusters[0].nunique() == 30


@pytest.mark.parametrize("model", [smf.poisson("visits ~ x", DATA), smf.glm("y ~ x", DATA)])
def test_hc3_outside_least_squares_is_named_for_what_is_computed(model):
    asked, plain = (model.fit(cov_type=name, disp=0) for name in ("HC3", "HC0"))
    same = np.allclose(asked.bse, plain.bse, rtol=1e-10)
    assert adapt(asked).errors.detail == ("HC0" if same else "HC3")


def test_missing_rows_are_counted_by_every_library():
    debt = panel()
    debt.iloc[[3, 50, 700], debt.columns.get_loc("growth")] = np.nan
    flat = debt.reset_index()
    for fit in (
        ols(DEBT, debt),
        sm.OLS(flat["debt"], sm.add_constant(flat["growth"]), missing="drop").fit(),
        PanelOLS.from_formula(f"{DEBT} + EntityEffects", debt).fit(),
        IV2SLS.from_formula("debt ~ 1 + [growth ~ spending]", flat).fit(),
    ):
        assert (adapt(fit).n, adapt(fit).dropped) == (len(debt) - 3, 3)


def test_rows_of_no_weight_are_refused():
    weights = (DATA.index >= 7) * 1.0
    for model in (
        smf.wls("y ~ x", DATA, weights=weights),
        smf.glm("y ~ x", DATA, var_weights=weights),
    ):
        with pytest.raises(UnsoundFitError, match="7 rows have no weight"):
            tidy(model.fit())


def test_void_standard_errors_are_refused():
    with pytest.raises(UnsoundFitError, match="leverage 1"):
        tidy(ols("y ~ x + lone", DATA.assign(lone=(DATA.index == 0) * 1), cov_type="HC3"))
    with pytest.raises(UnsoundFitError, match="2 rows are too few"):
        tidy(ols("y ~ x", DATA[:2]))


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (linear.LogisticRegression(alpha=0), "no penalty .* use smf.logit"),
        (linear.LogisticRegression(alpha=0, l1_ratio=1), "no penalty .* use smf.logit"),
        (linear.LogisticRegression(C=np.inf), "no penalty .* use smf.logit"),
        (linear.Ridge(alpha=0), "no penalty .* use smf.ols"),
        (linear.Lasso(alpha=0), "no penalty .* use smf.ols"),
        (linear.LogisticRegressionCV(scoring="neg_log_loss"), "CV is not supported"),
    ],
)
def test_a_fit_without_one_known_penalty_is_refused(model, message):
    with pytest.raises(TypeError, match=message):
        tidy(model.fit(DATA[["x", "z"]], DATA["event"]))


@pytest.mark.parametrize("tuned", [linear.LassoCV, linear.RidgeCV, linear.ElasticNetCV])
def test_tuning_after_a_scaler_is_refused(tuned):
    with pytest.raises(UnsoundFitError, match="has seen the validation folds"):
        tidy(make_pipeline(StandardScaler(), tuned()).fit(DATA[["x", "z"]], DATA["y"]))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: DATA, "got a DataFrame"),
        (lambda: smf.ols("y ~ x", DATA), "has not been fitted"),
        (lambda: PooledOLS.from_formula(DEBT, panel()), "has not been fitted"),
        (linear.Lasso, "has not been fitted"),
        (lambda: smf.quantreg("y ~ x", DATA).fit(), "QuantReg is not supported"),
        (lambda: smf.rlm("y ~ x", DATA).fit(), "RLM is not supported"),
        (lambda: smf.gee("y ~ x", "group", DATA).fit(), "GEE is not supported"),
        (lambda: smf.ols("y ~ x", DATA).fit_regularized(alpha=0.1), "penalised"),
        (lambda: smf.ols("y ~ x", DATA).fit_regularized(alpha=0.1, refit=True), "penalised"),
        (lambda: smf.logit("event ~ x", DATA).fit_regularized(alpha=1, disp=0), "penalised"),
        (lambda: BetweenOLS.from_formula(DEBT, panel()).fit(), "BetweenOLS is not supported"),
        (lambda: linear.LinearRegression().fit(DATA[["x"]], DATA["y"]), "is not supported"),
    ],
)
def test_what_cannot_be_read_gets_a_clear_error(make, message):
    with pytest.raises(TypeError, match=message):
        tidy(make())
