"""The expected test error as squared bias, variance and irreducible error."""

from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm
from srmdrill.core.formula import Formula
from srmdrill.core.kind import LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import (
    NONNEGATIVE,
    LabelType,
    VectorType,
    list_number_labels,
)
from srmdrill.core.sampling import TENTH, reject_unless, sample_sign
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph, Table
from srmdrill.document.prose import Content, Text, format_count, join_series
from srmdrill.errors import InputError
from srmdrill.numeric.scalars import HALF, Rational, Vector
from srmdrill.topics.learning.shared import decomposition, error_curves
from srmdrill.topics.learning.shared.decomposition import (
    BIAS_UNSQUARED,
    LEAST_BIAS,
    NOISE_OMITTED,
    NOTATION,
)
from srmdrill.topics.learning.shared.settings import AMOUNT_SETTINGS

VARIANCE_ABOUT_TRUTH = define_misconception(
    "prediction-variance-about-truth",
    "Measuring the variance about the true value",
    "measured the spread of the predictions about the true value",
    "Variance is spread about the mean prediction. Spread about the true value includes the bias.",
)
SAMPLE_VARIANCE = define_misconception(
    "prediction-variance-sample-divisor",
    "Dividing by one less than the number of fits",
    "divided the squared deviations by one less than the number of fits",
    "The predictions are the whole distribution, not a sample of it, so divide by their number.",
)
ROOT_OMITTED = define_misconception(
    "squared-bias-as-bias",
    "Giving the squared bias as the bias",
    "stopped at the squared bias",
    "The decomposition holds the square of the bias, so finish with a square root.",
    priority=2,
)
MEAN_PREDICTION = Formula(
    "y_bar = sum(y_hat[i], i)/m",
    title="Mean prediction",
    reason=t"The `m` predictions are equally likely, so their mean is the expected prediction.",
    notation={"y_bar": "E(y_hat)"},
)
BIAS = Formula(
    "Bias = y_bar - f",
    title="Bias",
    reason="The bias is the error that remains after averaging over training sets.",
    notation={"y_bar": "E(y_hat)", "f": "f(x_0)"},
)
VARIANCE = Formula(
    "Var = sum((y_hat[i] - y_bar)^2, i)/m",
    title="Variance",
    reason="The variance measures how much the prediction changes with the training set.",
    notation={"y_bar": "E(y_hat)"},
    misconceptions={
        VARIANCE_ABOUT_TRUTH: "sum((y_hat[i] - f)^2, i)/m",
        SAMPLE_VARIANCE: "sum((y_hat[i] - y_bar)^2, i)/(m - 1) if m > 1",
    },
)
NOISE = Formula(
    "noise = MSE_1 - Bias_1^2 - Var_1",
    title="Irreducible error",
    reason=(
        "What the squared bias and variance of model 1 leave unexplained is noise in the response."
    ),
    notation=NOTATION,
    misconceptions={BIAS_UNSQUARED: "MSE_1 - Bias_1 - Var_1"},
)
MISSING_BIAS = Formula(
    "Bias_2 = sqrt(MSE_2 - Var_2 - noise)",
    title="Bias",
    reason=(
        "The noise belongs to the response, so it is the same for model 2. What remains of that "
        "model’s error is its squared bias."
    ),
    notation={**NOTATION, "Bias_2": "abs(Bias_2)"},
    misconceptions={ROOT_OMITTED: "MSE_2 - Var_2 - noise", NOISE_OMITTED: "sqrt(MSE_2 - Var_2)"},
)


class NoiseForm(ProblemForm):
    settings = AMOUNT_SETTINGS

    noise_variance: Rational = declare_parameter(
        "the variance of the error term", symbol="noise", ge=0
    )

    def describe_model(self) -> Text:
        model = t"The model for {self.setting.response} is `Y = f(x) + epsilon`"
        return (
            t"{model}, where `epsilon` has mean 0 and variance `sigma^2 = {self.noise_variance}`."
        )


class RepeatedFits(NoiseForm):
    true_value: Rational = declare_parameter("the true mean response at the test point", symbol="f")
    predictions: Vector = declare_parameter(
        "the prediction from each training set", symbol="y_hat", max_length=1000
    )

    def list_parts(self) -> list[Part]:
        bias = t"Calculate the bias at `x_0`: the expected prediction minus the true value."
        variance = t"Calculate the variance of the prediction at `x_0`."
        error = t"Calculate the expected test mean squared error at `x_0`."
        return [
            Part("bias", bias, t"`Bias`"),
            Part("variance", variance, t"`Var`", NONNEGATIVE),
            Part("expected_mse", error, t"`MSE`", NONNEGATIVE, Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        truth = t"At a test point `x_0`, the true value is `f(x_0) = {self.true_value}`."
        fits = f"A method is fitted to {format_count(len(self.predictions), 'training set')}"
        results = t"{fits}, and at `x_0` it predicts {join_series(self.predictions)}."
        convention = (
            t"Treat these as all of the possible values of the prediction `y_hat`, each equally "
            t"likely."
        )
        return [Paragraph(t"{self.describe_model()} {truth}"), Paragraph(t"{results} {convention}")]

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(MEAN_PREDICTION, m=len(self.predictions))
        trace.apply_formula(BIAS, "bias")
        trace.apply_formula(VARIANCE, "variance")
        trace.apply_formula(decomposition.EXPECTED_MSE, "expected_mse")


class ModelComparison(NoiseForm):
    biases: Vector = declare_parameter("the bias of each model", symbol="Bias", min_length=2)
    variances: Vector = declare_parameter("the variance of each model", symbol="Var", ge=0)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("variances", self.variances, len(self.biases))

    def list_parts(self) -> list[Part]:
        labels = list_number_labels(len(self.biases))
        errors = "Calculate the expected test mean squared error of each model, in order."
        best = t"Determine which model is expected to predict best at `x_0`, under squared error."
        return [
            Part("expected_mse", errors, t"`MSE`", VectorType(labels, bounds=(0, None))),
            Part("best_model", best, "the best model", LabelType(labels), Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        given = (
            t"The table gives the bias and variance of each candidate model’s prediction at a "
            t"test point `x_0`."
        )
        rows = zip(list_number_labels(len(self.biases)), self.biases, self.variances, strict=True)
        return [
            Paragraph(t"{self.describe_model()} {given}"),
            Table(("Model", "Bias", "Variance"), rows),
        ]

    def compute_solution(self, trace: Trace) -> None:
        indices = range(len(self.biases))
        errors = trace.apply_elementwise(decomposition.EXPECTED_MSES, len(indices), "expected_mse")
        trace.begin_section(
            "Choice", "Neither bias nor variance decides alone: the total error does."
        )
        best = trace.select_minimum(
            errors, "expected test MSE", [f"model {j + 1}" for j in indices]
        )
        least_biased = min(indices, key=lambda j: abs(self.biases[j]))
        if least_biased != best and trace.has_misconception(LEAST_BIAS):
            best = least_biased
        trace.record_part("best_model", best)


class MissingBias(ProblemForm):
    settings = AMOUNT_SETTINGS

    first_bias: Rational = declare_parameter("the bias of model 1", symbol="Bias_1")
    first_variance: Rational = declare_parameter("the variance of model 1", symbol="Var_1", ge=0)
    first_mse: Rational = declare_parameter(
        "the expected test MSE of model 1", symbol="MSE_1", ge=0
    )
    second_variance: Rational = declare_parameter("the variance of model 2", symbol="Var_2", ge=0)
    second_mse: Rational = declare_parameter(
        "the expected test MSE of model 2", symbol="MSE_2", ge=0
    )

    def validate_parameters(self) -> None:
        super().validate_parameters()
        if (noise := self.first_mse - self.first_bias**2 - self.first_variance) < 0:
            raise InputError("first_mse is less than first_bias squared plus first_variance.")
        if self.second_mse < self.second_variance + noise:
            raise InputError("second_mse is less than second_variance plus the irreducible error.")

    def list_parts(self) -> list[Part]:
        noise = t"Calculate the irreducible error `sigma^2`."
        bias = "Calculate the absolute value of the bias of model 2."
        return [
            Part("noise_variance", noise, t"`sigma^2`", NONNEGATIVE),
            Part("bias", bias, t"`abs(Bias_2)`", NONNEGATIVE, Role.FINAL),
        ]

    def write_statement(self) -> list[Block]:
        text = (
            f"Two models predict {self.setting.response} at the same test point. The table gives "
            "each prediction’s bias, variance and expected test mean squared error (MSE)."
        )
        rows: list[tuple[Content, ...]] = [
            (1, self.first_bias, self.first_variance, self.first_mse),
            (2, "?", self.second_variance, self.second_mse),
        ]
        return [Paragraph(text), Table(("Model", "Bias", "Variance", "Expected test MSE"), rows)]

    def compute_solution(self, trace: Trace) -> None:
        trace.apply_formula(NOISE, "noise_variance")
        trace.apply_formula(MISSING_BIAS, "bias")


def sample_fits(rng: Random, spec: VariantSpec) -> ParameterTable:
    unit = TENTH if spec.level == "hard" else Rational(1)
    spread = 40 if spec.level == "hard" else 6
    deviations = [rng.randint(-spread, spread) for _ in range(spec.size)]
    if spec.level != "medium":
        deviations[-1] -= sum(deviations) % spec.size
    true_value, shift = rng.randint(18, 60), sample_sign(rng) * rng.randint(2, 4)
    return {
        "true_value": true_value,
        "predictions": [true_value + shift + unit * deviation for deviation in deviations],
        "noise_variance": rng.randint(3, 16),
    }


def sample_comparison(rng: Random, spec: VariantSpec) -> ParameterTable:
    """Variance rises as bias falls, and the models are shuffled."""
    unit = HALF if spec.level == "easy" else TENTH
    biases = sorted(rng.sample(range(1, int(4 / unit)), 5))
    variances = sorted(rng.sample(range(1, int(12 / unit)), 5), reverse=True)
    pairs = [
        (sample_sign(rng) * unit * b, unit * v) for b, v in zip(biases, variances, strict=True)
    ]
    least, second, *_ = sorted([bias**2 + variance for bias, variance in pairs])
    reject_unless(second - least > 3 * TENTH)
    rng.shuffle(pairs)
    return {
        "biases": [bias for bias, _ in pairs],
        "variances": [variance for _, variance in pairs],
        "noise_variance": rng.randint(2, 12),
    }


def sample_missing_bias(rng: Random, spec: VariantSpec) -> ParameterTable:
    noise, unit = rng.randint(3, 20), TENTH if spec.level == "hard" else HALF
    small, large = sorted(rng.sample(range(int(1 / unit) + 1, int(6 / unit)), 2))
    low, high = sorted(rng.sample(range(2, 25), 2))
    first, second = rng.sample([(unit * small, high), (unit * large, low)], 2)
    return {
        "first_bias": sample_sign(rng) * first[0],
        "first_variance": first[1],
        "first_mse": first[0] ** 2 + first[1] + noise,
        "second_variance": second[1],
        "second_mse": second[0] ** 2 + second[1] + noise,
    }


_TERMS = BIAS_UNSQUARED, NOISE_OMITTED
KIND = ProblemKind(
    name="bias-variance",
    summary="Split the expected test error into squared bias, variance and irreducible error.",
    reference="ISLR 2.2.2",
    forms=(RepeatedFits, ModelComparison, MissingBias, error_curves.ErrorCurves),
    scenarios=(
        Scenario("repeated fits", sample_fits, (*_TERMS, VARIANCE_ABOUT_TRUTH), weight=2),
        Scenario("comparison", sample_comparison, (*_TERMS, LEAST_BIAS), LEVELS[:2]),
        Scenario("missing bias", sample_missing_bias, (ROOT_OMITTED, NOISE_OMITTED), LEVELS[1:]),
        Scenario(
            "curves", error_curves.sample_error_curves, (LEAST_BIAS, error_curves.CURVES_EXCHANGED)
        ),
    ),
    sizes=((4,), (4, 5), (5, 6)),
)
