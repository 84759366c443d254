"""Answers to every exercise, written without reference to the checker's models.

Each exercise has two right answers as source text: one in numpy, and one in plain loops. A mistake
is a pair of edits, one for each, so it is always tried in two differently written forms. An edit is
"old => new", and " && " joins several.
"""

import math

import numpy as np
from scipy.special import expit, log_expit, softmax

PRELUDE = {
    "np": np,
    "math": math,
    "expit": expit,
    "log_expit": log_expit,
    "softmax": softmax,
    "dot": lambda a, b: sum(u * v for u, v in zip(a, b, strict=True)),
    "logistic": lambda z: (1 + math.tanh(z / 2)) / 2,
    "softplus": lambda z: max(z, 0) + math.log1p(math.exp(-abs(z))),
}


def define(source):
    """The function `f` that `source` defines, or the value of `source` if it is one expression."""
    if "def f(" not in source:
        return eval(source, dict(PRELUDE))
    names = dict(PRELUDE)
    exec(source, names)
    return names["f"]


def edited(source, edit):
    for change in edit.split(" && "):
        old, new = change.split(" => ")
        if old not in source:
            raise LookupError(f"{old!r} is not in {source}")
        source = source.replace(old, new)
    return source


PULL = """
def pull(theta, X, y):
    h = expit(X @ theta)
    g = X.T @ (y - h)
    return g
"""
PULL_LOOPS = """
def pull(theta, X, y):
    sums = [0.0] * len(theta)
    for row, label in zip(X, y):
        p = logistic(dot(theta, row))
        for j in range(len(theta)):
            sums[j] += (label - p) * row[j]
    return sums
"""
STEP = """
def f(theta, X, y, learning_rate):
    return theta + learning_rate * pull(theta, X, y)
"""
STEP_LOOPS = """
def f(theta, X, y, alpha):
    new = list(theta)
    for k in range(len(new)):
        new[k] += alpha * pull(theta, X, y)[k]
    return new
"""
LOOP = """
def climb(X, y, learning_rate, iterations):
    theta = np.zeros(X.shape[1])
    for _ in range(iterations):
        theta = theta + learning_rate * pull(theta, X, y)
    return theta
"""
LOOP_LOOPS = """
def climb(X, y, alpha, n):
    theta, done = [0.0] * len(X[0]), 0
    while done < n:
        slopes = pull(theta, X, y)
        for k in range(len(theta)):
            theta[k] += alpha * slopes[k]
        done += 1
    return theta
"""

RIGHT = {
    "train": (
        PULL + LOOP.replace("climb", "f"),
        PULL_LOOPS + LOOP_LOOPS.replace("climb", "f"),
    ),
    "pipeline": (
        PULL
        + edited(
            LOOP,
            "iterations): => iterations, l2): && range(iterations, l2) => range(iterations) && "
            "pull(theta, X, y) => (pull(theta, X, y) - l2 * np.r_[0, theta[1:]])",
        )
        + """
def f(train, y_train, test, learning_rate, iterations, l2):
    mean, sd = train.mean(axis=0), train.std(axis=0)
    a, b = (train - mean) / sd, (test - mean) / sd
    a, b = np.c_[np.ones(len(a)), a], np.c_[np.ones(len(b)), b]
    return expit(b @ climb(a, y_train, learning_rate, iterations, l2))
""",
        PULL_LOOPS
        + edited(
            LOOP_LOOPS, "n): => n, lam): && * slopes[k] => * (slopes[k] - lam * theta[k] * (k > 0))"
        )
        + """
from statistics import fmean, stdev
def f(seen, labels, new, alpha, n, lam):
    def ready(rows):
        columns = list(zip(*seen))
        return [[1] + [(v - fmean(c)) / stdev(c) for v, c in zip(r, columns)] for r in rows]
    fitted = climb(ready(seen), labels, alpha, n, lam)
    return [logistic(dot(fitted, x)) for x in ready(new)]
""",
    ),
    "cost": (
        """
def f(theta, X, y):
    errors = X @ theta - y
    return 0.5 * np.sum(errors**2)
""",
        """
def f(theta, X, y):
    total = 0
    for row, target in zip(X, y):
        miss = target - dot(theta, row)
        total += miss * miss
    return total / 2
""",
    ),
    "log_likelihood": (
        """
def f(theta, X, y):
    z = X @ theta
    return np.sum(y * log_expit(z) + (1 - y) * log_expit(-z))
""",
        """
def f(theta, X, y):
    total = 0
    for row, label in zip(X, y):
        z = dot(theta, row)
        total += -softplus(-z) if label == 1 else -softplus(z)
    return total
""",
    ),
    "gradient": (PULL + "def f(*a): return pull(*a)", PULL_LOOPS + "def f(*a): return pull(*a)"),
    "ascent_step": (PULL + STEP, PULL_LOOPS + STEP_LOOPS),
    "lms_step": (PULL.replace("expit", "") + STEP, PULL_LOOPS.replace("logistic", "") + STEP_LOOPS),
    "penalised_gradient": (
        PULL
        + """
def f(theta, X, y, l2):
    shrunk = np.r_[0, theta[1:]]
    return pull(theta, X, y) - l2 * shrunk
""",
        PULL_LOOPS
        + """
def f(theta, X, y, lam):
    out = pull(theta, X, y)
    for k in range(1, len(out)):
        out[k] -= lam * theta[k]
    return out
""",
    ),
    "hessian": (
        """
def f(theta, X):
    h = expit(X @ theta)
    H = -X.T @ np.diag(h * (1 - h)) @ X
    return H
""",
        """
def f(theta, X):
    n = range(len(theta))
    ps = [logistic(dot(theta, row)) for row in X]
    return [[sum((p * p - p) * x[j] * x[k] for p, x in zip(ps, X)) for k in n] for j in n]
""",
    ),
    "sigmoid": (
        "lambda z: 1 / (1 + np.exp(-z))",
        "np.vectorize(lambda z: logistic(z))",
    ),
    "predict": (
        "lambda theta, X: (X @ theta >= 0)",
        "lambda theta, X: [1 if logistic(dot(theta, row)) > 0.5 else 0 for row in X]",
    ),
    "boundary": (
        "lambda theta, x1: -(theta[0] + theta[1] * x1) / theta[2]",
        """
def f(theta, x1):
    a, b, c = theta
    return [-a / c - b / c * x for x in x1]
""",
    ),
    "auc": (
        """
def f(y, h):
    a, b = h[y == 1][:, None], h[y == 0]
    return np.mean((a > b) + (a == b) / 2)
""",
        """
def f(y, h):
    pairs = [(p, q) for p, s in zip(h, y) for q, t in zip(h, y) if s > t]
    return sum(0.5 if p == q else int(p > q) for p, q in pairs) / len(pairs)
""",
    ),
    "precision_from_rates": (
        "lambda p, r, s: p * r / (p * r + (1 - p) * (1 - s))",
        """
def f(p, r, s):
    ill, well = 1000 * p, 1000 - 1000 * p
    caught, alarms = ill * r, well - well * s
    return 1 - alarms / (caught + alarms)
""",
    ),
    "shift_intercept": (
        "lambda t, old, new: t + np.log(new / (1 - new)) - np.log(old / (1 - old))",
        """
def f(t, old, new):
    before, after = (math.log(p / (1 - p)) for p in (old, new))
    return t - before + after
""",
    ),
    "softmax": (
        """
def f(Z):
    E = np.exp(Z - Z.max(axis=1, keepdims=True))
    return E / E.sum(axis=1, keepdims=True)
""",
        """
def f(Z):
    rows = [[math.exp(z - max(row)) for z in row] for row in Z.tolist()]
    return [[e / sum(row) for k, e in enumerate(row)] for row in rows]
""",
    ),
    "one_hot": (
        "lambda y, K: np.eye(K)[y]",
        "lambda y, K: [[label == k for k in range(K)] for label in y]",
    ),
    "softmax_gradient": (
        "lambda t, X, Y: X.T @ (Y - (H := softmax(X @ t, axis=1)))",
        """
def f(theta, X, Y):
    total = 0
    for x, y in zip(X, Y):
        h = softmax(x @ theta)
        total = total + np.outer(x, y - h)
    return total
""",
    ),
    "recall": (
        "lambda y, predicted: np.mean(predicted[y == 1])",
        """
def f(y, predicted):
    pairs = list(zip(y, predicted))
    tp, fn, fp, tn = (pairs.count(pair) for pair in [(1, 1), (1, 0), (0, 1), (0, 0)])
    return tp / (tp + fn)
""",
    ),
    "log_odds_ratio": (
        "lambda a, b, c, d: np.log((a / b) / (c / d))",
        "lambda a, b, c, d: (g := lambda yes, no: math.log(yes / no))(a, b) - g(c, d)",
    ),
    "p_value": (
        "from scipy.stats import norm\ndef f(b, se): return 2 * norm.sf(abs(b / se))",
        "lambda b, se: math.erfc(abs(b / se) / math.sqrt(2))",
    ),
    "average_effect": (
        """
def f(theta, X):
    ones, zeros = X.copy(), X.copy()
    ones[:, 1], zeros[:, 1] = 1, 0
    return np.mean(expit(ones @ theta) - expit(zeros @ theta))
""",
        """
from statistics import fmean
def f(theta, X):
    def mean_h(value):
        rows = [[1, value, *row[2:]] for row in X]
        return fmean([logistic(dot(theta, row)) for row in rows])
    return mean_h(1) - mean_h(0)
""",
    ),
    "apply_odds_ratio": (
        """
def f(p, odds_ratio):
    odds = p / (1 - p) * odds_ratio
    return odds / (1 + odds)
""",
        "lambda p, r: logistic(math.log(p) - math.log(1 - p) + math.log(r))",
    ),
    "standardise": (
        """
def f(train, test):
    mean, sd = train.mean(axis=0), train.std(axis=0)
    return (train - mean) / sd, (test - mean) / sd
""",
        """
from statistics import fmean, stdev, variance
def f(train, test):
    def scale(rows):
        columns = list(zip(*train))
        return [[(v - fmean(c)) / stdev(c) for v, c in zip(row, columns)] for row in rows]
    return [scale(train), scale(test)]
""",
    ),
    "original_units": (
        """
def f(theta, mean, spread):
    slopes = theta[1:] / spread
    return np.r_[theta[0] - slopes @ mean, slopes]
""",
        """
def f(theta, mean, spread):
    first, rest = theta[0], []
    for t, centre, s in zip(theta[1:], mean, spread):
        first -= t * centre / s
        rest.append(t / s)
    return [first] + rest
""",
    ),
    "visit_order": (
        "lambda m, rng: rng.permutation(m)",
        """
def f(m, rng):
    left, order = list(range(m)), []
    while left:
        i = int(rng.uniform(0, len(left)))
        order.append(left.pop(i))
    return order
""",
    ),
}

SCORES = {
    "intercept ignored": (
        "X @ theta => X[:, 1:] @ theta[1:]",
        "dot(theta, row) => dot(theta[1:], row[1:])",
    ),
    "intercept counted twice": (
        "X @ theta => X @ theta + theta[0]",
        "dot(theta, row) => (theta[0] + dot(theta, row))",
    ),
}
ONE_SCORE = {
    "one score for all rows": (
        "X @ theta => np.sum(X * theta)",
        "dot(theta, row) => sum(dot(theta, x) for x in X)",
    )
}
PULLS = {
    **SCORES,
    **ONE_SCORE,
    "sign flipped": ("(y - h) => (h - y)", "sums[j] += => sums[j] -="),
    "mean for sum": ("return g => return g / len(y)", "* row[j] => * row[j] / len(X)"),
    "one row only": ("X.T @ (y - h) => X[0] * (y - h)[0]", "sums[j] += => sums[j] ="),
    "x left out": ("X.T @ (y - h) => np.sum(y - h)", " * row[j] => "),
    "summed over the parameters": (
        "X.T @ (y - h) => np.sum(X.T * (y - h))",
        "return sums => return [sum(sums)] * len(sums)",
    ),
    "broadcasting": (
        "X.T @ (y - h) => (X.T @ (y[:, None] - h)).sum(axis=1)",
        "(label - p) => sum(y - p)",
    ),
}
LOGISTIC = {
    "sigmoid left out": ("expit( => (", "logistic( => ("),
    "classes swapped": ("h = expit( => h = 1 - expit(", "logistic( => logistic(-1 * "),
    "extra h(1 − h)": ("(y - h) => ((y - h) * h * (1 - h))", "p) * row => p) * (p - p * p) * row"),
    "class for probability": (
        "h = expit( => h = 0 <= (",
        "        for j => " + " " * 8 + "p = round(p)\n        for j",
    ),
}
STEPS = {
    **PULLS,
    "learning rate unused": ("learning_rate * pull => pull", "alpha * => 0.03 *"),
    "theta changed in place": (
        "return theta + => theta += && (theta, X, y)\n => (theta, X, y)\n    return theta\n",
        "new = list(theta) => new, theta = theta, list(theta)",
    ),
    "parts updated in turn": (
        "    return theta + learning_rate * pull(theta, X, y) => "
        "    for unit in np.eye(len(theta)):\n"
        "        theta = theta + unit * learning_rate * pull(theta, X, y)\n"
        "    return theta",
        "pull(theta, X, y)[k] => pull(new, X, y)[k]",
    ),
    "updated after each row": (
        "    return theta + learning_rate * pull(theta, X, y) => "
        "    for i in range(len(y)):\n"
        "        theta = theta + learning_rate * pull(theta, X[[i]], y[[i]])\n"
        "    return theta",
        "    for k in range(len(new)):\n        new[k] += alpha * pull(theta, X, y)[k] => "
        "    for x, t in zip(X, y):\n"
        "        new = [v + alpha * g for v, g in zip(new, pull(new, [x], [t]))]",
    ),
    "change for new theta": ("return theta + => return", "new[k] += => new[k] ="),
}
LOOPS = {
    "h worked out once": (
        "    for _ in =>     g = pull(theta, X, y)\n    for _ in && * pull(theta, X, y) => * g",
        "slopes = pull(theta, X, y) => slopes = slopes if done else pull(theta, X, y)",
    ),
    "one step only": (
        "    return theta =>         return theta",
        "        slopes = =>         theta = [0.0] * len(theta)\n        slopes =",
    ),
    "off by one": ("range(iterations) => range(1, iterations)", "done < n => done <= n"),
    "not from zeros": ("np.zeros => np.ones", "done = [0.0] => done = [1.0]"),
    "sign flipped": PULLS["sign flipped"],
    "mean for sum": PULLS["mean for sum"],
}

WRONG = {
    "train": {
        **LOOPS,
        **SCORES,
        **LOGISTIC,
        "learning rate unused": ("learning_rate * pull => pull", "alpha * => 0.01 *"),
        "change for new theta": ("= theta + => =", "theta[k] += => theta[k] ="),
        "parts updated in turn": (
            "range(iterations) => list(np.eye(len(theta))) * iterations && theta + => theta + _ *",
            "slopes[k] => pull(theta, X, y)[k]",
        ),
        "updated after each row": (
            "_ in range(iterations) => i in list(range(len(y))) * iterations && "
            "* pull(theta, X, y) => * pull(theta, X[[i]], y[[i]])",
            "done < n => done < n * len(y) && "
            "= pull(theta, X, y) => = pull(theta, [X[done % len(y)]], [y[done % len(y)]])",
        ),
    },
    "pipeline": {
        **LOOPS,
        "h worked out once": ("(pull(theta, => (pull(0 * theta,", LOOPS["h worked out once"][1]),
        "l2 unused": ("l2 * => 0 *", "lam * => "),
        "intercept penalised": ("np.r_[0, theta[1:]] => theta", " * (k > 0) => "),
        "penalty's sign": ("- l2 => + l2", "- lam => + lam"),
        "penalty doubled": ("l2 * => 2 * l2 *", "lam * => (lam + lam) *"),
        "penalty halved": ("l2 * => l2 / 2 *", "lam * => 0.5 * lam *"),
        "penalty outside the step": (
            "y) - l2 => y)) - (l2",
            "(slopes[k] - lam => slopes[k] - (lam",
        ),
        "not standardised": (
            "(train - mean) / sd, (test - mean) / sd => train, test",
            "(v - fmean(c)) / stdev(c) => v",
        ),
        "scaler saw the test rows": (
            "train.mean(axis=0), train.std(axis=0) => "
            "(both := np.r_[train, test]).mean(0), both.std(0)",
            "zip(*seen) => zip(*rows)",
        ),
        "test rows left unscaled": (
            "(test - mean) / sd => test",
            "(fitted, x)) for x in ready(new) => (fitted, [1, *x])) for x in new",
        ),
        "no column of ones": (
            "np.c_[np.ones(len(a)), a], np.c_[np.ones(len(b)), b] => a, b",
            "[1] + =>  &&  * (k > 0) => ",
        ),
        "training rows predicted": ("b @ => a @", "ready(new) => ready(seen)"),
        "class for probability": ("expit(b => 0 <= (b", "[logistic( => [0 < ("),
        "score for probability": ("expit(b => (b", "[logistic( => [("),
    },
    "cost": {
        **SCORES,
        **ONE_SCORE,
        "missing half": ("0.5 * => 1 *", "total / 2 => total"),
        "sign flipped": ("return => return -", "total += => total -="),
        "mean for sum": ("np.sum => np.mean", "miss * miss => miss * miss / len(y)"),
        "broadcasting": (
            "- y => - y.reshape(-1, 1)",
            "target - => y - && miss * miss => miss @ miss",
        ),
        "not summed": (
            "np.sum( => (",
            "total = 0 => total = np.zeros(0) && total += miss * miss => "
            "total = np.append(total, miss * miss)",
        ),
        "one row only": ("errors**2 => errors[0]**2", "total += => total ="),
        "sigmoid in linear regression": (
            "X @ theta => expit(X @ theta)",
            "- dot(theta, row) => - logistic(dot(theta, row))",
        ),
        "errors not squared": ("errors**2 => errors", "miss * miss => -miss"),
        "absolute errors": ("errors**2 => np.abs(errors)", "miss * miss => max(miss, -miss)"),
        "square of the sum": (
            "errors**2) => errors)**2",
            "miss * miss => miss && total / => total**2 /",
        ),
        "square root taken": (
            "np.sum(errors**2) => np.linalg.norm(errors)",
            "total / => math.sqrt(total) /",
        ),
        "multiplied by m": ("0.5 => 1/2*len(y)", "total / 2 => total / 2 * len(X)"),
    },
    "log_likelihood": {
        **SCORES,
        **ONE_SCORE,
        "sign flipped": ("return => return -", "total += => total -="),
        "mean for sum": ("np.sum => np.mean", "return total => return total / len(y)"),
        "broadcasting": (
            "z = => y = y[:, None]; z =",
            "-softplus(-z) if label == 1 else -softplus(z) => sum(y * z - softplus(z))",
        ),
        "not summed": (
            "np.sum( => (",
            "total = 0 => total = [] && total += - => total += [- && softplus(z) => softplus(z)]",
        ),
        "one row only": ("(-z)) => (-z), where=np.arange(len(y)) == 0)", "total += => total ="),
        "sigmoid left out": (
            "log_expit(z) => np.log(z) && log_expit(-z) => np.log(1 - z)",
            "-softplus(-z) => math.log(z) && -softplus(z) => math.log(1 - z)",
        ),
        "classes swapped": ("z = => z = -", "label == 1 => label == 0"),
        "log base 10": (
            "log_expit(z) => np.log10(expit(z)) && log_expit(-z) => np.log10(1 - expit(z))",
            "return total => return total / math.log(10)",
        ),
        "log base 2": (
            "log_expit(z) => np.log2(expit(z)) && log_expit(-z) => np.log2(1 - expit(z))",
            "return total => return total / math.log(2)",
        ),
        "(1 − y) term missing": (" + (1 - y) * log_expit(-z) => ", "else -softplus(z) => else 0"),
        "y term missing": ("y * log_expit(z) + => ", "-softplus(-z) if => 0 if"),
        "terms subtracted": ("+ (1 - y) => - (1 - y)", "else - => else "),
        "L for its log": (
            "np.sum(y * log_expit(z) + (1 - y) * log_expit(-z)) => "
            "np.prod(expit(z)**y * expit(-z)**(1 - y))",
            "return total => return math.exp(total)",
        ),
        "log left out": (
            "log_expit => expit",
            "-softplus(-z) => logistic(z) && -softplus(z) => 1 - logistic(z)",
        ),
        "1 − log h": (
            "log_expit(-z) => (1 - log_expit(z))",
            "else -softplus(z) => else 1 + softplus(-z)",
        ),
        "log of the sum": (
            "log_expit => expit && np.sum( => np.log(np.sum( && (-z)) => (-z)))",
            "-softplus(-z) => logistic(z) && -softplus(z) => logistic(-z) && return total => "
            "return math.log(total)",
        ),
        "logs multiplied": ("np.sum => np.prod", "total = 0 => total = 1 && += => *="),
        "log(0)": (
            "log_expit(z) => np.log(expit(z)) && log_expit(-z) => np.log(1 - expit(z))",
            "-softplus(-z) => math.log(logistic(z)) && -softplus(z) => math.log(1 - logistic(z))",
        ),
        "overflow": (
            "y * log_expit(z) + (1 - y) * log_expit(-z) => y * z - np.log(1 + np.exp(z))",
            "softplus(-z) => math.log1p(math.exp(-z)) && softplus(z) => math.log1p(math.exp(z))",
        ),
        "clipped": (
            "log_expit(z) => np.log(expit(z) + 1e-5) && log_expit(-z) => "
            "np.log(1 - expit(z) + 1e-5)",
            "dot(theta, row) => min(500, max(-500, dot(theta, row)))",
        ),
    },
    "gradient": {
        **PULLS,
        "summed over the parameters": (
            "g = X.T @ (y - h) => g = np.sum(X.T * (y - h))",
            "return sums => return sum(sums)",
        ),
        **LOGISTIC,
        "not summed": (
            "X.T @ (y - h) => X.T * (y - h)",
            "    return sums => "
            "    return [(t - logistic(dot(theta, x))) * x for x, t in zip(X, y)]",
        ),
        "summed along the wrong axis": (
            "X.T @ (y - h) => (X.T * (y - h)).sum(axis=0)",
            "    return sums => "
            "    return [(t - logistic(dot(theta, x))) * sum(x) for x, t in zip(X, y)]",
        ),
        "overflow": (
            "expit(X @ theta) => np.exp(X @ theta) / (1 + np.exp(X @ theta))",
            "logistic(dot(theta, row)) => (e := np.e ** dot(theta, row)) / (e + 1)",
        ),
        "division by 0": (
            "(y - h) => ((y / h - (1 - y) / (1 - h)) * h * (1 - h))",
            "(label - p) => (1 / p if label else -1 / (1 - p)) * p * (1 - p)",
        ),
    },
    "ascent_step": {**STEPS, **LOGISTIC},
    "lms_step": {
        **STEPS,
        "missing half": ("g = => g = 2 *", "alpha * => 2 * alpha *"),
        "half kept": ("g = => g = 0.5 *", "alpha * => alpha / 2 *"),
        "sigmoid in linear regression": ("h = ( => h = expit(", "p = ( => p = logistic("),
    },
    "penalised_gradient": {
        **PULLS,
        **LOGISTIC,
        "intercept penalised": ("l2 * shrunk => l2 * theta", "range(1, => range(0,"),
        "penalty's sign": ("- l2 => + l2", "out[k] -= => out[k] +="),
        "penalty doubled": ("l2 * => 2 * l2 *", "lam * => (lam + lam) *"),
        "penalty halved": ("l2 * => l2 / 2 *", "lam * => 0.5 * lam *"),
        "l2 unused": ("l2 * shrunk => shrunk", "lam * theta[k] => 0"),
        "penalty divided by m": ("l2 * => l2 / len(y) *", "theta[k] => theta[k] / len(X)"),
        "penalty for every row": (
            "l2 * => len(y) * l2 *",
            "for k in range(1, len(out)) => for k in list(range(1, len(out))) * len(X)",
        ),
        "penalty's slopes added up": (
            "l2 * shrunk => l2 * shrunk.sum()",
            "theta[k] => sum(theta[1:])",
        ),
        "penalty not differentiated": (
            "l2 * shrunk => l2 / 2 * shrunk @ shrunk",
            "theta[k] => theta[k] ** 2 / 2",
        ),
        "theta changed in place": (
            "shrunk = np.r_[0, theta[1:]] => shrunk = theta; shrunk[0] = 0",
            "    return out =>     theta[0] = 0\n    return out",
        ),
    },
    "hessian": {
        **SCORES,
        "sign flipped": ("-X.T => X.T", "p * p - p => p - p * p"),
        "mean for sum": ("return H => return H / len(X)", "x[k] => x[k] / len(ps)"),
        "weights left out": ("@ np.diag(h * (1 - h)) => ", "(p * p - p) => -1"),
        "h for h(1 − h)": ("h * (1 - h) => h", "(p * p - p) => -p"),
        "weights squared": (
            "-X.T @ np.diag(h * (1 - h)) @ X => -(W := X.T * h * (1 - h)) @ W.T",
            "(p * p - p) => -(p * p - p) ** 2",
        ),
        "one weight for all rows": (
            "@ np.diag(h * (1 - h)) @ X => @ X * np.dot(h, 1 - h)",
            "(p * p - p) => sum(q * q - q for q in ps)",
        ),
        "diagonal only": ("return H => return H * np.eye(len(H))", "x[k] => x[k] * (j == k)"),
        "sigmoid left out": LOGISTIC["sigmoid left out"],
    },
    "sigmoid": {
        "sign flipped": ("-z => z", "logistic(z) => 1 - logistic(z)"),
        "not divided": (
            "1 / (1 + np.exp(-z)) => 1 / 1 + np.exp(-z)",
            "logistic(z) => 1 + math.e**-z",
        ),
        "minus in the denominator": (
            "1 + => 1 -",
            "logistic(z) => math.exp(z) / (math.exp(z) - 1)",
        ),
        "odds for probability": ("1 + => ", "logistic(z) => math.exp(z)"),
        "derivative for sigmoid": (
            "1 / (1 + np.exp(-z)) => np.exp(-z) / (1 + np.exp(-z))**2",
            "logistic(z) => logistic(z) * logistic(-z)",
        ),
        "overflow": (
            "1 / (1 + np.exp(-z)) => np.exp(z) / (1 + np.exp(z))",
            "logistic(z) => 1 / (1 + math.exp(-z))",
        ),
        "clipped": (
            "-z => -np.clip(z, -10, 10)",
            "logistic(z) => min(0.999, max(0.001, logistic(z)))",
        ),
    },
    "predict": {
        **SCORES,
        "z compared with 0.5": (">= 0 => >= 0.5", "logistic( => ("),
        "sign flipped": (">= => <", "1 if => 0 if && else 0 => else 1"),
        "probability for class": (
            "(X @ theta >= 0) => expit(X @ theta)",
            "1 if  =>  &&  > 0.5 else 0 => ",
        ),
        "score for class": (" >= 0 => ", "1 if logistic =>  &&  > 0.5 else 0 => "),
        "−1 for 0": ("(X @ theta >= 0) => np.sign(X @ theta)", "else 0 => else -1"),
    },
    "boundary": {
        "minus sign lost": ("-( => (", "c - b => c + b"),
        "intercept ignored": ("theta[0] + => ", "-a / c => "),
        "θ₁ and θ₂ swapped": (
            "theta[1] * x1) / theta[2] => theta[2] * x1) / theta[1]",
            "a, b, c => a, c, b",
        ),
        "z compared with 0.5": ("theta[0] => theta[0] - 0.5", "-a / c => (0.5 - a) / c"),
        "not divided by θ₂": (" / theta[2] => ", " / c => "),
        "multiplied by θ₂": ("/ => *", "/ c => * c"),
        "only one term divided": ("x1) / theta[2] => x1 / theta[2])", "b / c => b"),
    },
    "auc": {
        "ties count nothing": (" + (a == b) / 2 => ", "0.5 if => 0 if"),
        "ties count in full": ("(a > b) + (a == b) / 2 => a >= b", "0.5 if => 1 if"),
        "classes swapped": ("a > b => a < b", "s > t => s < t"),
        "count for share": ("np.mean => np.sum", " / len(pairs) => "),
        "divided by the rows": ("np.mean => 1 / len(y) * np.sum", "len(pairs) => len(y)"),
        "divided by all pairs": (
            "np.mean => 1 / len(y) ** 2 * np.sum",
            "len(pairs) => math.comb(len(y), 2)",
        ),
        "class for probability": ("h[y => (h >= 0.5)[y", "[(p, q) => [(round(p), round(q))"),
        "accuracy for AUC": (
            "(a > b) + (a == b) / 2 => (h > 0.5) == y",
            "return => return sum(round(p) == s for p, s in zip(h, y)) / len(y) #",
        ),
    },
    "precision_from_rates": {
        "specificity for false alarm rate": ("(1 - s) => s", "well - well => well"),
        "prevalence ignored": ("p * r => r && (1 - p) *  => ", "1000 * p => 500"),
        "false alarms from all rows": ("(1 - p) *  => ", " - 1000 * p => "),
        "classes swapped": (
            "(1 - p) * => p * && p * r => (1 - p) * r",
            "ill, well = => well, ill =",
        ),
        "odds for probability": (
            "p * r +  => ",
            "1 - alarms / (caught + alarms) => caught / alarms",
        ),
        "divided by all rows": ("/ (p => # (p", "1 - alarms / (caught + alarms) => caught / 1000"),
    },
    "shift_intercept": {
        "sign flipped": ("old, new: => new, old:", "- before + => + before -"),
        "probability read as odds": (" / (1 - new) =>  &&  / (1 - old) => ", " / (1 - p) => "),
        "old prevalence ignored": ("- np.log(old => # (old", " - before => "),
        "shift for new intercept": ("t +  => ", "return t => return"),
        "log base 10": ("np.log => np.log10", "math.log => math.log10"),
        "log left out": ("np.log => ", "math.log => float"),
    },
    "softmax": {
        "keepdims missing": (
            ", keepdims=True => ",
            "return [[e => return np.array(rows) / [sum(row) for row in rows] #",
        ),
        "one total for all rows": (
            "(axis=1, keepdims=True) => ()",
            "sum(row) => sum(map(sum, rows))",
        ),
        "summed along the wrong axis": ("axis=1 => axis=0", "sum(row) => sum(r[k] for r in rows)"),
        "not divided": ("E / E => E # E", " / sum(row) => "),
        "largest of each column": (
            "max(axis=1 => max(axis=0",
            "max(row)) for z in row => max(Z[:, k])) for k, z in enumerate(row)",
        ),
        "sign flipped": ("Z - Z.max => -Z + Z.min", "z - max(row) => min(row) - z"),
        "exp left out": ("np.exp(Z => Z # (Z", "math.exp(z - max(row)) => z"),
        "sigmoid for each class": (
            "E / E => expit(Z) # E",
            "math.exp(z - max(row)) => logistic(z)",
        ),
        "overflow": (" - Z.max(axis=1, keepdims=True) => ", "max(row) => sum(row) / len(row)"),
        "underflow": ("max(axis=1, keepdims=True) => max()", "max(row) => Z.max()"),
        "clipped": (
            "Z - Z.max(axis=1, keepdims=True) => np.clip(Z, -500, 500)",
            "z - max(row) => max(-50, min(z, 50))",
        ),
    },
    "one_hot": {
        "K unused": ("eye(K) => eye(y.max() + 1)", "range(K) => sorted(set(y))"),
        "rows for columns": (
            "[y] => [:, y]",
            "k in range(K)] for label in y => label in y] for k in range(K)",
        ),
        "counts from 1": ("[y] => [y - 1]", "range(K) => range(1, K + 1)"),
        "whole columns set": (
            "np.eye(K)[y] => np.tile(np.isin(range(K), y), (len(y), 1))",
            "label == k => k in y",
        ),
    },
    "softmax_gradient": {
        "sign flipped": ("X.T => -X.T", "y - h => h - y"),
        "mean for sum": ("X.T => X.T / len(X)", "return total => return total / len(Y)"),
        "rows for columns": ("X.T @  =>  && 1))) => 1))).T @ X", "x, y - h => y - h, x"),
        "sigmoid for each class": ("softmax(X @ t, axis=1) => expit(X @ t)", "softmax => expit"),
        "softmax left out": ("softmax(X @ t, axis=1) => X @ t", "softmax => "),
        "own class only": ("Y -  => Y - Y * ", "y - h => y * (1 - h)"),
        "extra h(1 − h)": (
            "@ (Y => @ ((Y && 1))) => 1))) * H * (1 - H))",
            "y - h => (y - h) * h * (1 - h)",
        ),
    },
    "recall": {
        "precision for recall": ("predicted[y == 1] => y[predicted == 1]", "tp + fn => tp + fp"),
        "accuracy for recall": (
            "predicted[y == 1] => predicted == y",
            "tp / (tp + fn) => (tp + tn) / len(y)",
        ),
        "specificity for recall": (
            "predicted[y == 1] => 1 - predicted[y == 0]",
            "tp / (tp + fn) => tn / (tn + fp)",
        ),
        "count for share": ("np.mean => np.sum", " / (tp + fn) => "),
        "share missed": ("np.mean => 1 - np.mean", "return tp => return fn"),
        "divided by all rows": ("predicted[y == 1] => predicted & y", "(tp + fn) => len(pairs)"),
        "false alarms counted": (
            "np.mean(predicted[y == 1]) => predicted.sum() / y.sum()",
            "return tp => return (tp + fp)",
        ),
        "right 0s counted": (
            "np.mean(predicted[y == 1]) => (predicted == y).sum() / y.sum()",
            "return tp => return (tp + tn)",
        ),
        "percentage for share": ("np.mean => 100 * np.mean", "return tp => return tp * 100"),
    },
    "log_odds_ratio": {
        "log left out": ("np.log => ", "math.log =>  && ) - g => ) / g"),
        "probabilities for odds": ("/ b => / (a + b) && / d => / (c + d)", "/ no => / (yes + no)"),
        "sign flipped": ("(a / b) / (c / d) => (c / d) / (a / b)", "yes / no => no / yes"),
        "log base 10": ("log => log10", "log => log10"),
        "logs divided": ("(a / b) / (c / d) => a / b) / np.log(c / d", "- g => / g"),
        "odds multiplied": ("(a / b) / (c / d) => a / b * c / d", "- g => + g"),
        "one group only": (" / (c / d) => ", " - g(c, d) => "),
    },
    "p_value": {
        "one tail only": ("2 * => ", "math.erfc => 0.5 * math.erfc"),
        "sign of z kept": ("abs => ", "abs => -"),
        "wrong side of the curve": ("sf => cdf", "math.erfc => 1 + math.erf"),
        "middle for tails": ("2 * => 1 - 2 *", "erfc => erf"),
        "standard error unused": (" / se => ", " / se => "),
        "variance for standard error": ("/ se => / se**2", "/ se => / se / se"),
        "height for area": (
            "sf => pdf",
            "erfc(abs(b / se) / math.sqrt(2)) => exp(-b * b / se / se / 2) * (2 / math.pi) ** 0.5",
        ),
    },
    "average_effect": {
        "groups compared as they are": (
            "ones @ theta) - => X[X[:, 1] == 1] @ theta).mean() - && zeros @ => X[X[:, 1] == 0] @",
            "in X] => in X if row[1] == value]",
        ),
        "sign flipped": ("= 1, 0 => = 0, 1", "mean_h(1) - mean_h(0) => mean_h(0) - mean_h(1)"),
        "sigmoid left out": ("expit => ", "logistic => "),
        "effect at the average row": (
            "ones @ => ones.mean(0) @ && zeros @ => zeros.mean(0) @",
            "fmean([logistic( => logistic(fmean([( && in rows]) => in rows]))",
        ),
        "sum for mean": ("np.mean => np.sum", "return fmean => return sum"),
        "not averaged": ("np.mean => ", "return fmean => return np.array"),
        "ratio for difference": (") - expit => )) / np.mean(expit", ") - mean_h => ) / mean_h"),
        "one side left as it was": ("zeros @ => X @", "[1, value, => [1, value * row[1],"),
    },
    "apply_odds_ratio": {
        "odds read as a probability": (" / (1 + odds) => ", "logistic => math.exp"),
        "probability multiplied": (
            "odds / (1 + odds) => p * odds_ratio",
            "logistic(math.log(p) - math.log(1 - p) + math.log(r)) => min(1, r * p)",
        ),
        "probability read as odds": (" / (1 - p) => ", "- math.log(1 - p) => "),
        "divided by the ratio": ("* odds_ratio => / odds_ratio", "+ math => - math"),
        "ratio added": (
            "* odds_ratio => + odds_ratio",
            "math.log(p) - math.log(1 - p) + math.log(r) => math.log(r + 1 / (1 / p - 1))",
        ),
        "ratio read as a coefficient": ("* odds_ratio => * np.exp(odds_ratio)", "math.log(r) => r"),
        "other class's probability": ("return odds => return 1", "logistic => 1 - logistic"),
        "odds upside down": ("p / (1 - p) => (1 - p) / p", "math.log(p) - => -math.log(p) +"),
        "converted the same way twice": (
            "1 + odds => 1 - odds",
            "logistic(math.log(p) - math.log(1 - p) + math.log(r)) => p * r / (1 - p - p * r)",
        ),
    },
    "standardise": {
        "scaler saw the test rows": (
            "train.mean(axis=0), train.std(axis=0) => "
            "(both := np.r_[train, test]).mean(0), both.std(0)",
            "zip(*train) => zip(*rows)",
        ),
        "one scale for all columns": (
            "axis=0 => ",
            "list(zip(*train)) => [list(train.flat)] * len(train[0])",
        ),
        "rows for columns": (
            "(train - mean) / sd, (test - mean) / sd => "
            "[((a.T - a.mean(1)) / a.std(1)).T for a in (train, test)]",
            "fmean(c)) / stdev(c) => fmean(row)) / stdev(row)",
        ),
        "variance for spread": (".std => .var", "stdev(c) => variance(c)"),
        "not centred": (" - mean => ", " - fmean(c) => "),
        "not scaled": (" / sd => ", " / stdev(c) => "),
        "brackets missing": (" - mean) / sd =>  - mean / sd)", "(v - fmean(c)) => v - fmean(c)"),
        "test rows left unscaled": (
            "(test - mean) / sd => test",
            "    return [scale(train), =>     train = scale(train)\n    return [train,",
        ),
        "sets swapped": (
            "(train - mean) / sd, (test => (test - mean) / sd, (train",
            "scale(test)] => scale(test)][::-1]",
        ),
        "input changed in place": (
            "    return (train - mean) =>     train -= mean\n    return train",
            "    return [scale(train), scale(test)] => "
            "    test[:] = scale(test)\n    return [scale(train), test]",
        ),
    },
    "original_units": {
        "intercept not adjusted": ("- slopes @ mean => ", "t * centre / s => 0"),
        "sign flipped": ("- slopes => + slopes", "-= => +="),
        "multiplied by the spread": ("/ spread => * spread", "t / s => t * s"),
        "intercept from unconverted slopes": ("slopes @ => theta[1:] @", "centre / s => centre"),
        "slopes not converted": (" / spread => ", "t / s => t"),
        "intercept dropped": ("theta[0] - slopes @ mean, => ", "[first] + => "),
        "intercept last": (
            "theta[0] - slopes @ mean, slopes => slopes, theta[0] - slopes @ mean",
            "[first] + rest => rest + [first]",
        ),
    },
    "visit_order": {
        "rows repeated": (
            "permutation(m) => integers(m, size=m)",
            "order.append(left.pop(i)) => order.append(i); del left[i]",
        ),
        "never shuffled": ("rng.permutation => np.arange", "pop(i) => pop()"),
        "same order every pass": (
            "rng.perm => np.random.default_rng(42).perm",
            "    while left =>     rng = np.random.RandomState(1)\n    while left",
        ),
        "counts from 1": ("(m) => (m) + 1", "range(m) => range(1, m + 1)"),
        "a row left out": ("(m) => (m - 1)", "range(m) => range(1, m)"),
    },
}
