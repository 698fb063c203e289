"""A part of each response type, and functions for tables of responses."""

from srmdrill.core.part import Part
from srmdrill.core.response_types import (
    BOOLEAN,
    INTERVAL,
    ROMAN_NUMERALS,
    IndexSetType,
    LabelType,
    LoadingsType,
    NumberType,
    OptionType,
    OrderType,
    PartitionType,
    VectorType,
    get_vector_type,
    list_number_labels,
)
from srmdrill.document.prose import compose_prose
from srmdrill.parsing.response import parse_response


def build_options(*texts):
    return Part("choice", "Which fit is best?", "", OptionType(tuple(map(compose_prose, texts))))


NUMBER = Part("threshold", "Calculate the threshold.", t"`t`")
RESIDUAL = Part("residual", "Calculate the residual correlation.", t"`c_2`")
COUNT = Part("count", "How many cells does the grid have?", "the size when k = 3")
PERCENT = Part("share", "Calculate the share, in percent.", "", NumberType(is_percent=True))
REPEATED = Part("denominator", "Calculate it.", t"`d`", NumberType(repeat_count=2))
SINGLE, PAIR, TRIPLE = (
    Part("beta", "Calculate the estimate.", t"`beta_hat`", get_vector_type(size))
    for size in (1, 2, 3)
)
CANDIDATE = Part("candidate", "Calculate it.", "", VectorType(("1",), 1))
WEIGHTS = Part("penalties", "Calculate them.", "", VectorType(("lambda", "alpha")))
LINE = Part("line", "Fit the line.", "", VectorType(("0", "1")))
NAMED_LINE = Part("line", "Fit the line.", "", VectorType(("intercept", "slope")))
FITS = Part("objectives", "Calculate them.", "", VectorType(("a", "b")))
LOADINGS = Part("pc2", "Calculate the loadings.", "", LoadingsType(("X1", "X2")))
LIMITS = Part("interval", "Calculate the interval.", "", INTERVAL)
ZERO = Part(
    "zero",
    t"Is `beta_hat_2` zero?",
    "",
    BOOLEAN,
    conclusions=(t"`beta_hat_2` is not zero", t"`beta_hat_2` is zero"),
)
REJECT = Part("reject", "Is the null hypothesis rejected?", "", BOOLEAN)
SIGNIFICANT = Part(
    "significant",
    "Is the slope significant?",
    "",
    BOOLEAN,
    conclusions=(t"do not reject `H_0` at the 5% level", t"reject `H_0` at the 5% level"),
)
CONVERGED = Part("converged", "Has the algorithm converged?", "", BOOLEAN)
MINIMIZER = Part("minimiser", "Is the proposal the minimizer?", "", BOOLEAN)
BETTER = Part(
    "better",
    "Is model A better than model B?",
    "",
    BOOLEAN,
    conclusions=("model B is preferred", "model A is preferred"),
)
ZEROS = Part(
    "zeros", "Which coefficients are zero?", "", IndexSetType(list_number_labels(3), "coefficient")
)
FAILING = Part("failing", "Which conditions fail?", "", IndexSetType(("1", "2"), "condition"))
FROM_ZERO = Part("significant", "Which are significant?", "", IndexSetType(("0", "1", "2")))
STATEMENTS = Part("true", "Which statements are true?", "", IndexSetType(ROMAN_NUMERALS))
LETTERS = Part("outliers", "Which are outliers?", "", IndexSetType(("A", "B", "C"), "policy"))
NAMES = Part(
    "selected", "Which are selected?", "", IndexSetType(("Age", "Years as driver", "log(Income)"))
)
ORDER = Part("order", "In what order do they enter?", "", OrderType(list_number_labels(3)))
RANKING = Part(
    "ranking", "Order the trees from smallest to largest.", "", OrderType(("A", "B", "C"))
)
CLUSTERS = Part("clusters", "Give the clusters.", "", PartitionType(list_number_labels(4)))
NAMED_CLUSTERS = Part("clusters", "Give the clusters.", "", PartitionType(("A", "B", "C", "D")))
CLASS = Part("class", "Which class is predicted?", "", LabelType(("Yes", "No")))
MODEL = Part("best", "Which is best?", "", LabelType(("Model A", "Model B", "Model C")))
METHOD = Part("method", "Which method?", "", LabelType(("ridge regression", "lasso", "K-means")))
VARIABLE = Part("split", "Which variable is split?", "", LabelType(("X1", "X2", "X3")))
TUNED = Part("lambda", "Which value is best?", "", LabelType(("0.5", "1", "10")))
BEST_BY_R2, BEST_BY_AIC = (
    Part("best_model", f"Determine which model is best by {name}.", "", LabelType(("1", "2", "3")))
    for name in ("adjusted R²", "AIC")
)
INFLUENTIAL = Part(
    "influential", "Which has the greatest Cook’s distance?", "", LabelType(("7", "30", "37"))
)
LAGS = Part(
    "lags",
    "Determine the lags at which the autocorrelation is significant.",
    "",
    IndexSetType(list_number_labels(4), "lag"),
)
DEGREES = Part("df", "Calculate the residual degrees of freedom.")
CHOICE = build_options("A circle", "0.5", "c", "Smaller by half, or zero", "5/6")
PARTS = [value for value in list(globals().values()) if isinstance(value, Part)]


def split_responses(text):
    """Responses are separated by two spaces or a line break."""
    return [
        piece.strip() for line in text.splitlines() for piece in line.split("  ") if piece.strip()
    ]


def encode_response(text, part, key=None):
    """The value of `text` as one string, or None if it is unreadable."""
    result = parse_response(text, part, key)
    assert (result.value is None) == bool(result.error)
    assert result.error.isprintable()
    if result.value is None:
        return None
    encoded = part.response_type.encode_value(result.value)
    return " ".join(encoded) if isinstance(encoded, list) else str(encoded)


def find_mismatches(part, expected, responses):
    return {
        text: actual or parse_response(text, part).error
        for text in split_responses(responses)
        if (actual := encode_response(text, part)) != expected
    }
