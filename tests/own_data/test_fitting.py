from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.compose import make_column_transformer
from sklearn.impute import MissingIndicator, SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from helpers import forward, newton
from helpers.prepare import folds
from sigmoid_to_spam.own_data import fitting
from sigmoid_to_spam.own_data.fitting import fit_table
from sigmoid_to_spam.own_data.reading import read_table

TABLES = Path(__file__).parent / "tables"
GYM = read_table(TABLES / "clean.csv")
MODEL = fit_table(GYM, "cancelled")
YES = GYM.cancelled == "yes"


def fit(name, **options):
    return fit_table(read_table(TABLES / name), "cancelled", **options)


def says(model, words):
    return any(words in finding for finding in model.findings)


def test_probabilities_and_scores_match_scikit_learn_fold_by_fold():
    model = fit("works/missing_cells.csv")
    inputs = model.table.assign(joined=model.table.joined.astype("int64"))
    numbers = ["age", "monthly_fee", "visits", "joined"]
    pipeline = make_pipeline(
        make_column_transformer(
            (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), numbers),
            (MissingIndicator(), ["age"]),
            (OneHotEncoder(), ["town", "extras"]),
        ),
        LogisticRegression(tol=1e-10, max_iter=1000),
    )
    y, rows = model.y, np.arange(len(model.y))
    splits = [(np.setdiff1d(rows, fold), fold) for fold in folds(y, seed=0)]
    held_out = cross_val_predict(pipeline, inputs, y, cv=splits, method="predict_proba")[:, 1]
    np.testing.assert_allclose(model.held_out, held_out, atol=1e-5)
    final = pipeline.fit(inputs, y).predict_proba(inputs)[:, 1]
    np.testing.assert_allclose(model.predict_proba(model.table), final, atol=1e-5)
    assert model.scores.model["ROC area"] == pytest.approx(metrics.roc_auc_score(y, held_out))
    assert model.scores.model["F1"] == pytest.approx(metrics.f1_score(y, held_out > 0.5))
    assert model.scores.baseline["accuracy"] == pytest.approx(45 / 78)
    assert says(model, "Left out 2 rows") and says(model, "age is missing in 3 rows")


def test_it_is_the_pipeline_that_the_course_built():
    X = MODEL.design(GYM)
    assert np.array_equal(newton(X, MODEL.y, MODEL.l2).weights, MODEL.weights)
    assert np.array_equal(forward(X, MODEL.weights), MODEL.predict_proba(GYM))
    pushes = MODEL.pushes(GYM)
    assert list(pushes) == ["age", "monthly_fee", "visits", "town", "extras", "joined"]
    np.testing.assert_allclose(MODEL.weights[0] + pushes.sum(axis=1), X @ MODEL.weights)
    np.testing.assert_allclose(pushes.mean(), 0, atol=1e-12)


@pytest.mark.parametrize("path", sorted(TABLES.glob("same/*")), ids=lambda path: path.name)
def test_every_way_of_saving_gives_the_same_probabilities(path):
    model = fit(path)
    np.testing.assert_allclose(model.predict_proba(model.table), MODEL.predict_proba(GYM))


def test_a_table_from_pandas_has_its_dates_found():
    table = pd.read_csv(TABLES / "clean.csv", keep_default_na=False)
    np.testing.assert_allclose(
        fit_table(table, "cancelled").predict_proba(table), MODEL.predict_proba(GYM)
    )


@pytest.mark.parametrize(
    ("no", "yes"), [(0, 1), (1, 2), (-1, 1), (False, True), ("N", "Y"), ("not spam", "spam")]
)
def test_any_two_labels(no, yes):
    model = fit_table(GYM.assign(cancelled=YES.map({False: no, True: yes})), "cancelled")
    assert model.positive == yes and says(model, repr(yes))
    np.testing.assert_allclose(model.weights, MODEL.weights)


def test_the_learner_chooses_yes():
    flipped = fit_table(GYM, "cancelled", positive="No")
    np.testing.assert_allclose(flipped.predict_proba(GYM), 1 - MODEL.predict_proba(GYM))
    assert np.array_equal(fit_table(GYM, "extras", positive="None").y, GYM.extras == "None")
    assert fit_table(GYM.replace({"yes": "stayed", "no": "left"}), "cancelled").positive == "left"


def test_a_marker_in_the_target_is_no_third_label():
    assert len(fit_table(GYM.assign(cancelled=["NA", *GYM.cancelled[1:]]), "cancelled").y) == 79


@pytest.mark.parametrize(
    ("name", "values", "kind"),
    [
        ("x", np.arange(80), "left out"),
        ("customerID", np.arange(80) * 37 + 5, "left out"),
        ("account number", np.arange(80) * 37 + 5, "left out"),
        ("comment", [f"Visit {i} went well" for i in range(80)], "left out"),
        ("vat", 0.1, "left out"),
        ("blank", np.nan, "left out"),
        ("amount paid", np.arange(80) * 37 + 5, "number"),
        ("year", np.arange(80) + 2000, "number"),
        ("length", np.linspace(1, 2, 80), "number"),
        ("branch_id", np.arange(80) % 4, "category"),
        ("ticked", ["x", None] * 40, "category"),
        ("member", [True, False] * 40, "category"),
        ("wait", pd.to_timedelta(np.arange(80) % 7, "h"), "number"),
        ("seen", pd.date_range("2020", periods=80, tz="UTC"), "date"),
    ],
)
def test_what_is_done_to_each_column(name, values, kind):
    model = fit_table(GYM.assign(**{name: values}), "cancelled")
    assert model.columns.set_index("column")["treated as"][name] == kind
    assert (name in model.inputs) == (kind != "left out")


def test_ignore_and_keep():
    model = fit_table(GYM, "cancelled", ignore="town", keep=["member_id"])
    assert "member_id" in model.inputs and "town" not in model.inputs


@pytest.mark.parametrize(
    ("name", "change", "before", "after"),
    [
        ("monthly_fee", "+10", 40, 50),
        ("town", "Zürich instead of Málaga", "Málaga", "Zürich"),
        ("joined", "+100 days", "2024-01-01", "2024-04-10"),
    ],
)
def test_odds_ratios_are_in_the_units_of_the_data(name, change, before, after):
    p = MODEL.predict_proba(GYM.iloc[[0, 0]].assign(**{name: [before, after]}))
    odds = p / (1 - p)
    ratios = MODEL.odds_ratios.set_index(["input", "change"])["odds ratio"]
    assert ratios[name, change] == pytest.approx(odds[1] / odds[0])


def test_a_column_that_gives_the_answer_away_is_named():
    model = fit("works/leaked_answer.csv")
    assert np.isfinite(model.weights).all() and says(model, "refund alone gives the answer away")
    for leak in (YES.map({True: "gone", False: "here"}), GYM.joined.where(YES)):
        assert says(fit_table(GYM.assign(leak=leak), "cancelled"), "leak alone")
    assert MODEL.findings[1:] == ["Not used as inputs: member_id."]


@pytest.mark.parametrize("paid, unpaid", [("paid", "none"), (25.0, 0.0)])
def test_a_refund_paid_to_most_leavers_is_named(paid, unpaid):
    rng = np.random.default_rng(0)
    left = rng.random(600) < 0.3
    refund = np.where(left & (rng.random(600) < 0.8), paid, unpaid)
    model = fit_table(pd.DataFrame({"refund": refund, "left": left}), "left")
    assert says(model, "refund alone gives the answer away")


@pytest.mark.parametrize("stray", [999, -99_999])
def test_one_stray_number_does_not_spoil_its_column(stray):
    rng = np.random.default_rng(0)
    age = rng.normal(45, 12, 600).round()
    table = pd.DataFrame({"age": age, "left": (age - 45) / 9 + rng.logistic(size=600) > 0})
    clean = fit_table(table, "left")
    table.loc[(table["left"] == (stray < 0)).idxmax(), "age"] = stray
    model = fit_table(table, "left")
    assert says(model, "age is far outside") and not says(clean, "far outside")
    assert model.predict_proba(table)[20:] == pytest.approx(
        clean.predict_proba(table)[20:], abs=0.03
    )


def test_noise_and_small_tables_are_called_what_they_are():
    rng = np.random.default_rng(0)
    noise = pd.DataFrame(rng.normal(size=(300, 20))).assign(y=rng.integers(2, size=300))
    assert says(fit_table(noise, "y"), "no better than the baseline")
    assert not says(fit_table(noise, "y"), "too few rows")
    assert says(fit_table(GYM.head(12), "cancelled"), "too few rows")


def test_twin_columns_sorted_rows_and_rare_classes():
    assert np.isfinite(fit("works/constant_and_twin_columns.csv").weights).all()
    by_target = fit_table(GYM.sort_values("cancelled"), "cancelled")
    np.testing.assert_allclose(by_target.weights, MODEL.weights, atol=1e-6)
    rare = fit_table(GYM.assign(cancelled=GYM.index < 2), "cancelled")
    assert rare.y.sum() == 2 and rare.held_out.mean() < 0.1


def test_new_rows():
    new = GYM.drop(columns=["cancelled", "member_id"]).iloc[::-1, ::-1].rename(columns=str.upper)
    np.testing.assert_allclose(MODEL.predict_proba(new), MODEL.predict_proba(GYM)[::-1])
    odd = GYM.head(1).assign(town="Oslo", age="NA", joined=np.nan, extras=None)
    usual = odd.assign(town="Bergen", age=GYM.age.median(), joined=GYM.joined.median())
    assert MODEL.predict_proba(odd) == pytest.approx(MODEL.predict_proba(usual))
    assert MODEL.predict_proba(GYM.head(0)).shape == (0,)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: fit("refused/one_class.csv"), "only the label 'no'"),
        (lambda: fit("refused/three_classes.csv"), "'no', 'paused', 'yes'.*positive="),
        (lambda: fit("refused/no_such_target.csv"), "Did you mean 'canceled'"),
        (lambda: fit("clean.csv", positive="maybe"), "'no', 'yes'"),
        (lambda: fit("clean.csv", ignore=["twon"]), "Did you mean 'town'"),
        (lambda: fit_table(GYM.head(4), "cancelled"), "at least two rows"),
        (lambda: fit_table(GYM[["member_id", "cancelled"]], "cancelled"), "No column can be"),
        (lambda: fit_table("clean.csv", "cancelled"), "read_table"),
        (lambda: MODEL.predict_proba(GYM.drop(columns="visits")), "no column 'visits'"),
        (lambda: MODEL.predict_proba(GYM.assign(age="old")), "age must hold numbers.*'old'"),
        (lambda: MODEL.predict_proba(GYM.assign(joined=5)), "joined must hold dates"),
    ],
)
def test_refusals_name_the_cause(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()


@pytest.mark.parametrize(
    ("limit", "value"), [("MOST_ENCODED_COLUMNS", 9), ("MOST_ENCODED_CELLS", 799)]
)
def test_limits(monkeypatch, limit, value):
    monkeypatch.setattr(fitting, limit, value)
    with pytest.raises(ValueError, match=r"10 columns.*ignore=\['town'"):
        fit_table(GYM, "cancelled")
