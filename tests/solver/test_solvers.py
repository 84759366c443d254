"""Least squares, Newton's method and the test for separation, against independent answers."""

import itertools

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import OptimizeResult, linprog
from sklearn.datasets import load_breast_cancer
from sklearn.preprocessing import PolynomialFeatures

import lrhelpers as lr
from lrhelpers.core import maths
from lrhelpers.solver import newton, separation
from lrhelpers.solver.conditioning import Basis

LONGLEY_CERTIFIED = [
    -3482258.63459582,
    15.0618722713733,
    -0.358191792925910e-01,
    -2.02022980381683,
    -1.03322686717359,
    -0.511041056535807e-01,
    1829.15146461355,
]


def overlapping(rows=200, columns=3, strength=1.0, seed=0):
    rng = np.random.default_rng(seed)
    features = rng.normal(size=(rows, columns)) + rng.normal(size=(rows, 1))
    z = strength * features @ rng.normal(size=columns)
    return lr.add_intercept(features), (rng.random(rows) < lr.sigmoid(z)).astype(float)


def slope(theta, X, y, l2=0):
    return lr.gradient(theta, X, y) - maths.penalty_gradient(theta, l2)


def test_least_squares_matches_the_certified_longley_values():
    data = sm.datasets.longley.load_pandas()
    theta = lr.least_squares(lr.add_intercept(data.exog), data.endog)
    assert_allclose(theta, LONGLEY_CERTIFIED, rtol=1e-9)


@pytest.mark.parametrize(("rows", "first"), [(4, 0), (50, 0), (50, 1), (40_000, 0)])
def test_least_squares_matches_numpy_with_or_without_an_intercept(rows, first):
    X = overlapping(rows)[0][:, first:]
    y = np.random.default_rng(1).normal(size=rows)
    assert_allclose(lr.least_squares(X, y), np.linalg.lstsq(X, y)[0], rtol=1e-9)


@pytest.mark.parametrize("solve", [lr.least_squares, lr.newton])
class TestBothSolvers:
    @pytest.mark.parametrize(
        ("extra", "message"),
        [
            (lambda X: X[:, 2], "column 4 can be worked out from column 2 "),
            (lambda X: 0.1 * X[:, 1] - 3e7 * X[:, 3], "column 4 .* column 1 and column 3"),
            (lambda X: X[:, 1] + 1e8, "column 4 can be worked out from column 1 "),
            (lambda X: np.full(len(X), 0.1), "column 4 is constant"),
            (lambda X: np.zeros(len(X)), "column 4 is constant"),
            (lambda X: np.where(X[:, 1] > 0, 0.3, 0.1 + 0.2), "column 4 is constant"),
        ],
    )
    def test_a_redundant_column_is_named(self, solve, extra, message):
        X, y = overlapping()
        with pytest.raises(lr.DataError, match=message):
            solve(np.column_stack([X, extra(X)]), y)

    @pytest.mark.parametrize("seed", range(10))
    def test_near_twins_do_not_hide_a_redundant_column(self, solve, seed):
        X, y = overlapping(600, columns=2, seed=seed)
        with pytest.raises(lr.DataError, match="column 3 can be worked out from column 1 and"):
            solve(np.insert(X, 2, X[:, 1] + 1.5e-4 * X[:, 2], axis=1), y)

    def test_a_dataframe_column_is_named_by_its_name(self, solve):
        X, y = overlapping()
        table = pd.DataFrame(X).assign(twin=X[:, 1])
        with pytest.raises(lr.DataError, match="'twin'"):
            solve(table, y)

    def test_more_columns_than_rows(self, solve):
        with pytest.raises(lr.DataError, match=r"more columns \(4\) than rows \(3\)"):
            solve(overlapping(3)[0], [0, 1, 0])

    def test_input_is_checked(self, solve):
        with pytest.raises(lr.DataError, match="row 1, column 1"):
            solve([[1, 2], [1, np.nan], [1, 3]], [0, 1, 0])

    @pytest.mark.parametrize("order", "CF")
    def test_input_is_unchanged(self, solve, order):
        X, y = overlapping()
        given_X, given_y = X.copy(order), y.copy()
        solve(given_X, given_y)
        assert_array_equal(given_X, X)
        assert_array_equal(given_y, y)


@pytest.mark.parametrize("rows", [60, 3_000, 30_000])
@pytest.mark.parametrize("first", [0, 1])
def test_newton_matches_statsmodels(rows, first):
    X, y = overlapping(rows)
    run = lr.newton(X[:, first:], y)
    assert run.status == "converged"
    assert_allclose(run.theta, sm.Logit(y, X[:, first:]).fit(disp=False).params, rtol=1e-8)


@pytest.mark.parametrize(("rows", "columns"), [(200, 3), (569, 30), (4_526, 11)])
def test_the_path_on_small_data_is_the_textbook_one(rows, columns):
    X, y = overlapping(rows, columns, strength=1 if columns == 3 else 0.2)
    path = lr.newton(X, y).path
    assert not path[0].any()
    assert len(path) > 4
    for theta, after in itertools.pairwise(path):
        assert_allclose(after, maths.newton_step(theta, X, y), rtol=1e-10)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("rows", [100, 1_000, 3 * newton.MANY_ROWS])
def test_the_tuned_solver_agrees_with_the_plain_steps_of_the_lessons(rows, seed):
    rng = np.random.default_rng(seed)
    X, y = overlapping(rows, columns=1 + seed, strength=0.5, seed=seed)
    X[:, 1:] = (X[:, 1:] + rng.normal(0, 5, 1 + seed)) * 10 ** rng.uniform(-2, 2, 1 + seed)
    theta = np.zeros(X.shape[1])
    for _ in range(15):
        theta = maths.newton_step(theta, X, y)
    model = lr.fit(pd.DataFrame(X[:, 1:]).assign(y=y), "y")
    assert_allclose(lr.newton(X, y).theta, theta, rtol=1e-8)
    assert_allclose(model.coefficients, theta, rtol=1e-8)
    assert_allclose(model.standard_errors, maths.standard_errors(theta, X), rtol=1e-8)


@pytest.mark.parametrize(("rows", "columns"), [(1_500, 30), (15_000, 9)])
@pytest.mark.parametrize("l2", [0, 1])
class TestShortcutsOnCostlyData:
    @pytest.mark.parametrize("kind", ["plain", "no signal", "strong", "rare class", "rare flag"])
    def test_they_climb_all_the_way_to_the_top(self, rows, columns, l2, kind):
        X, y = overlapping(rows, columns, {"no signal": 0, "strong": 3}.get(kind, 0.3))
        assert rows * X.shape[1] ** 2 >= newton.COSTLY
        if kind == "rare class":
            y[np.arange(rows) % 16 > 0] = 0
        if kind == "rare flag":
            X[:, 1], y[1:5] = np.isin(np.arange(rows), [1, 2, 3, 4]), [0, 1, 1, 1]
        run = lr.newton(X, y, l2=l2)
        heights = maths.log_likelihood(run.path, X, y) - maths.penalty(run.path, l2)
        bend = np.diag([0] + [l2] * columns) - maths.hessian(run.theta, X)
        still_to_go = X @ np.linalg.solve(bend, slope(run.theta, X, y, l2))
        assert run.status == "converged"
        assert np.diff(heights).min() > -1e-9
        assert np.abs(still_to_go).max() < newton.TOLERANCE

    @pytest.mark.parametrize("label", [0, 1])
    def test_they_lose_no_digits_to_a_wild_value(self, rows, columns, l2, label, monkeypatch):
        X, y = overlapping(rows, columns, strength=0.3)
        X[1, 1], y[1] = 1e14, label
        theta = lr.newton(X, y, l2=l2).theta
        monkeypatch.setattr(newton._Search, "approach", lambda _: None)
        assert_allclose(theta, lr.newton(X, y, l2=l2).theta, rtol=1e-8)


@pytest.mark.parametrize("seed", range(4))
def test_nearly_collinear_columns_take_few_steps_on_costly_data(seed):
    X, y = overlapping(1_500, 30, strength=0.5, seed=seed)
    X[:, 2] = X[:, 1] + 2e-9 * X[:, 2]
    run = lr.newton(X, y)
    assert run.status == "converged"
    assert run.iterations < 15


def test_no_step_leads_downhill_even_where_plain_newton_fails():
    plain_failures = 0
    for seed in range(150):
        rng = np.random.default_rng(seed)
        X = lr.add_intercept(rng.standard_cauchy((25, 4)))
        y = rng.random(25) < lr.sigmoid(X.sum(axis=1))
        run = lr.newton(X, y, l2=0.01)
        heights = maths.log_likelihood(run.path, X, y) - maths.penalty(run.path, 0.01)
        assert run.status == "converged"
        assert np.diff(heights).min() > -1e-12
        for theta, height in zip(run.path, heights, strict=True):
            bend = np.diag([0, 0.01, 0.01, 0.01, 0.01]) - maths.hessian(theta, X)
            plain = theta + np.linalg.solve(bend, slope(theta, X, y, 0.01))
            if lr.log_likelihood(plain, X, y) - maths.penalty(plain, 0.01) < height - 1e-6:
                plain_failures += 1
    assert plain_failures


@pytest.mark.parametrize(
    ("scale", "offset"), [(1e8, 0), (1e-8, 0), (1, 1e8), (1e200, 0), (1e-200, 0), (-1e3, 1e9)]
)
def test_units_do_not_change_the_fit(scale, offset):
    X, y = overlapping()
    moved = X.copy()
    moved[:, 1] = X[:, 1] * scale + offset
    run = lr.newton(moved, y)
    assert run.status == "converged"
    assert_allclose(moved @ run.theta, X @ lr.newton(X, y).theta, atol=1e-6)


@pytest.mark.parametrize("wild", [1e6, 1e12, 1e20])
def test_one_wild_value_on_its_right_side_changes_nothing(wild):
    X, y = overlapping(columns=1)
    theta = lr.newton(X, y).theta
    run = lr.newton(np.vstack([X, [1, wild]]), np.r_[y, theta[1] > 0])
    assert run.status == "converged"
    assert_allclose(run.theta, theta, rtol=1e-7)


@pytest.mark.usefixtures("failing_program")
def test_nearly_collinear_columns_still_fit():
    X, y = overlapping()
    mixed = X.copy()
    mixed[:, 2] = X[:, 1] + 1e-7 * X[:, 2]
    run = lr.newton(mixed, y)
    assert run.status == "converged"
    assert_allclose(mixed @ run.theta, X @ lr.newton(X, y).theta, atol=1e-6)


@pytest.mark.parametrize("l2", [1e-6, 1e-2, 1, 100])
@pytest.mark.parametrize("rows", [20, 300])
def test_the_penalty_is_on_the_given_columns_and_spares_the_intercept(rows, l2):
    points = np.random.default_rng(0).uniform(-1, 1, (rows, 2))
    X, y = PolynomialFeatures(8).fit_transform(points), (points**2).sum(axis=1) < 0.6
    run = lr.newton(X, y, l2=l2)
    assert run.status == "converged"
    assert np.abs(slope(run.theta, X, y, l2)).max() < 1e-9


def test_a_penalty_shares_the_weight_between_twins():
    X, y = overlapping()
    theta = lr.newton(X[:, [0, 1, 1]], y, l2=2).theta
    assert_allclose(theta[1:], lr.newton(X[:, :2], y, l2=1).theta[1] / 2)


@pytest.mark.parametrize("l2", [0, 1])
def test_one_class_is_refused(l2):
    with pytest.raises(lr.DataError, match="Every label in y is 1"):
        lr.newton(lr.add_intercept([1, 2, 3]), [1, 1, 1], l2=l2)


def test_a_run_that_is_cut_short_says_so(monkeypatch):
    monkeypatch.setattr(newton, "MAX_STEPS", 3)
    assert lr.newton(*overlapping()).status == "still moving"


@pytest.mark.parametrize(
    ("x", "y"), [([1, 2, 3, 4, 5, 6], [0, 0, 0, 1, 1, 1]), ([0, 0, 0, 0, 1, 1], [0, 1, 0, 1, 1, 1])]
)
@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (-1e-8, 0), (1, 1e8)])
def test_separation_names_the_column_and_the_cure(x, y, scale, offset):
    X = lr.add_intercept(np.array(x) * scale + offset)
    with pytest.raises(lr.SeparationError, match=r"no finite best fit.*column 1.*l2=1"):
        lr.newton(X, y)
    assert lr.newton(X, y, l2=1).status == "converged"


def test_the_cancer_data_is_separated_only_by_a_combination():
    features, y = load_breast_cancer(return_X_y=True)
    X = lr.add_intercept(features)
    with pytest.raises(lr.SeparationError, match="combination"):
        lr.newton(X, y)
    assert np.abs(slope(lr.newton(X, y, l2=1).theta, X, y, 1)).max() < 1e-7


@pytest.mark.parametrize("overlap", [1e-2, 1e-5, 1e-8])
def test_the_slightest_overlap_has_a_top(overlap):
    X, y = lr.add_intercept([1, 2, 3 + overlap, 3, 5, 6]), [0, 0, 0, 1, 1, 1]
    run = lr.newton(X, y)
    assert run.status == "converged"
    assert np.abs(slope(run.theta, X, y)).max() < 1e-4 * overlap


def test_a_few_rows_among_many_decide_separation():
    X, y = overlapping(20_000)
    X[:, 2] = X[:, 1]
    X[[5, 777, 12_345], 2] += 1
    y[[5, 777, 12_345]] = 1
    with pytest.raises(lr.SeparationError, match=r"of column 1 and column 2 is \w+ \(3 rows"):
        lr.newton(X, y)
    y[777] = 0
    assert lr.newton(X, y).status == "converged"


@pytest.fixture
def failing_program(monkeypatch):
    """Makes every linear program fail, and gives the list of attempts."""
    attempts = []

    def fail(*arguments, **options):
        attempts.append(arguments)
        return OptimizeResult(success=False)

    monkeypatch.setattr("scipy.optimize.linprog", fail)
    return attempts


def with_a_baseline_of_one_class(rows, columns, seed=0):
    X, y = overlapping(rows, columns, strength=0.2, seed=seed)
    group = np.arange(rows) % 21
    return np.column_stack([X, (group > 0) & (group < 9), group >= 9]), np.where(group, y, 0)


@pytest.mark.parametrize(("rows", "columns"), [(100, 2), (1_500, 80), (20_000, 3)])
def test_a_group_of_one_class_needs_no_linear_program(rows, columns, failing_program):
    place = f"where column {columns + 1} is 0 and column {columns + 2} is 0"
    with pytest.raises(lr.SeparationError, match=f"Only one class occurs {place}"):
        lr.newton(*with_a_baseline_of_one_class(rows, columns))
    assert not failing_program


@pytest.mark.parametrize("seed", range(10))
def test_a_test_that_cannot_decide_is_not_taken_for_overlap(seed, failing_program, monkeypatch):
    monkeypatch.setattr(separation, "proves", lambda *_: False)
    assert lr.newton(*with_a_baseline_of_one_class(200, 3, seed)).status == "still moving"
    assert failing_program


def test_the_linear_program_decides_what_the_cheap_proofs_miss(monkeypatch):
    monkeypatch.setattr(separation, "proves", lambda *_: False)
    with pytest.raises(lr.SeparationError, match="where column 4 is 0 and column 5 is 0"):
        lr.newton(*with_a_baseline_of_one_class(2_000, 3))
    X, y = overlapping(2_000, strength=30)
    assert separation.decide(Basis.of(X), y, np.zeros(len(y))) is None


@pytest.mark.parametrize(("seed", "rows", "columns"), [(1266, 200, 3), (20162, 60, 2)])
def test_a_direction_that_shrinks_until_it_underflows_proves_nothing(seed, rows, columns):
    assert not separation.proves(np.eye(2), np.array([0, 7e-322]), np.array([-0.0, 1e-321]))
    rng = np.random.default_rng(seed)
    features = rng.normal(size=(rows, columns))
    y = rng.random(rows) < lr.sigmoid(features[:, :2].sum(axis=1) / 2)
    features[0, 0] = 10 ** rng.uniform(2.5, 4.5)
    assert lr.newton(lr.add_intercept(features), y).status == "converged"


def test_partial_separation_says_where():
    X = lr.add_intercept([1, 2, 3, 3, 4, 5, 6])
    sides = r"where column 1 is above 3 \(3 rows\), and only one where it is below 3 \(2 rows\)"
    with pytest.raises(lr.SeparationError, match=f"{sides}.*give the answer away.*l2=1"):
        lr.newton(X, [0, 0, 0, 1, 1, 1, 1])


@pytest.mark.parametrize("rows", [80, 12_000])
def test_counts_give_the_solution_for_repeated_rows(rows):
    X, y = overlapping(rows)
    counts = np.random.default_rng(0).integers(1, 5, rows)
    solution = newton.maximise(Basis.of(X), y, np.zeros(4), counts.astype(float))
    peer = sm.Logit(y.repeat(counts), X.repeat(counts, axis=0)).fit(disp=False)
    assert_allclose(solution.theta, peer.params, rtol=1e-8)
    assert_allclose(solution.standard_errors, peer.bse, rtol=1e-7)
    assert solution.log_likelihood == pytest.approx(peer.llf)


def test_strong_but_overlapping_data_fits_on_many_rows():
    X, y = overlapping(20_000, strength=300)
    run = lr.newton(X, y)
    assert run.status == "converged"
    assert run.iterations > newton.USUAL_STEPS / 2
    assert np.abs(slope(run.theta, X, y)).max() < 1e-8


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.integers(0, 10**6), st.integers(5, 40), st.integers(1, 4), st.integers(2, 4))
def test_separation_agrees_with_the_dual_program(seed, rows, columns, values):
    """The classes overlap exactly if some positive weights make the rows' pulls cancel."""
    rng = np.random.default_rng(seed)
    X = lr.add_intercept(rng.integers(0, values, (rows, columns)))
    y = rng.random(rows) < lr.sigmoid((X - X.mean(axis=0)) @ rng.normal(0, 3, columns + 1))
    assume(y.std() and np.linalg.matrix_rank(X) == columns + 1)
    dual = linprog(np.zeros(rows), A_eq=X.T * (2 * y - 1), b_eq=0 * X[0], bounds=(1, None))
    if dual.success:
        assert np.abs(slope(lr.newton(X, y).theta, X, y)).max() < 1e-8
    else:
        with pytest.raises(lr.SeparationError):
            lr.newton(X, y)
