"""The proportion of variance that principal components explain."""

from abc import abstractmethod
from collections.abc import Sequence
from itertools import accumulate, pairwise
from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm
from srmdrill.core.kind import LEVELS, ProblemKind, Scenario, VariantSpec
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import (
    COUNT,
    PROBABILITY,
    Value,
    VectorType,
    list_number_labels,
)
from srmdrill.core.sampling import sample_between, sample_sign
from srmdrill.core.tolerance import EXACT
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph, Table
from srmdrill.document.figures import Axis, Curve, Plot, Scatter
from srmdrill.errors import InputError
from srmdrill.numeric.formatting import format_number, format_rounded
from srmdrill.numeric.functions import compute_square_root
from srmdrill.numeric.scalars import ZERO, Rational, Real, Vector, round_to_places
from srmdrill.topics.unsupervised.shared import covariance_form, summary_forms
from srmdrill.topics.unsupervised.shared import variance_formulas as formulas
from srmdrill.topics.unsupervised.shared.settings import COMPONENT_SETTINGS

_MAX_COMPONENT_COUNT = 500
_HUNDREDTH = Rational(1, 100)


class SpectrumForm(ProblemForm):
    """Every component's variance is known. At most one of the optional parameters is given."""

    settings = COMPONENT_SETTINGS

    component: int | None = declare_parameter(
        "the one component whose proportion is asked for", ge=1, default=None
    )
    leading_count: int | None = declare_parameter(
        "the number of components in a cumulative proportion", ge=2, default=None
    )
    threshold: Rational | None = declare_parameter(
        "the proportion that the components must explain", symbol="c", gt=0, le=1, default=None
    )

    @abstractmethod
    def get_values(self) -> tuple[str, Vector]:
        """The key and the value of the parameter that has an entry for each component."""

    @abstractmethod
    def compute_variances(self, trace: Trace) -> Vector: ...

    @property
    def component_count(self) -> int:
        return len(self.get_values()[1])

    def validate_parameters(self) -> None:
        super().validate_parameters()
        key, values = self.get_values()
        given = [name for name in ("component", "leading_count", "threshold") if name in self.table]
        if not any(values):
            raise InputError(f"{key} is all zeros, so there is no variance to explain.")
        if len(given) > 1:
            raise InputError(f"{given[0]} and {given[1]} ask different questions. Give one.")
        if given and any(first < second for first, second in pairwise(values)):
            raise InputError(
                f"{key} must not increase, because components are in order of variance."
            )
        if (self.component or self.leading_count or 0) > len(values):
            raise InputError(f"{given[0]} must be at most {len(values)}, the length of {key}.")

    def list_parts(self) -> list[Part]:
        prompt = "Calculate the proportion of variance that each component explains."
        response_type = VectorType(list_number_labels(self.component_count), bounds=(0, 1))
        pve = Part("pve", prompt, t"`PVE`", response_type, Role.FINAL)
        if self.component:
            final = summary_forms.build_proportion_part(self.component, Role.FINAL)
        elif count := self.leading_count:
            prompt = (
                f"Calculate the proportion of variance that the first {count} components explain."
            )
            final = Part("cumulative", prompt, t"`C[{count - 1}]`", PROBABILITY, Role.FINAL)
        elif self.threshold:
            share = f"at least {format_number(100 * self.threshold)}% of the variance"
            prompt = f"Determine the least number of components that together explain {share}."
            final = Part("count", prompt, "the number of components", COUNT, Role.FINAL, EXACT)
        else:
            return [summary_forms.TOTAL_PART, pve]
        return [summary_forms.TOTAL_PART, final, pve._replace(role=Role.UNASKED)]

    def compute_solution(self, trace: Trace) -> None:
        trace.variables["lambda"] = self.compute_variances(trace)
        trace.apply_formula(formulas.TOTAL, "total")
        if count := self.component or self.leading_count:
            trace.set_variables(m=count - 1, leading=range(count))
        if self.component:
            trace.apply_formula(formulas.PROPORTION, "proportion")
        elif self.leading_count:
            trace.apply_formula(formulas.CUMULATIVE, "cumulative")
        elif self.threshold:
            self.count_components(trace)
        with trace.hide_steps(bool(count or self.threshold)):
            trace.apply_elementwise(formulas.PROPORTIONS, self.component_count, "pve")

    def count_components(self, trace: Trace) -> None:
        trace.set_hints(
            rule=t"find the least `m` for which `(lambda_1 + ... + lambda_m)/V >= c`",
            numbers=t"compare the running totals of {trace.get_vector('lambda')} with "
            t"`{self.threshold}*{trace.get_number('V')}`",
        )
        with trace.hide_steps():
            cumulative = [
                trace.apply_formula(formulas.RUNNING_PROPORTION, m=m, leading=range(m + 1))
                for m in range(self.component_count)
            ]
        variances = trace.get_vector("lambda")
        trace.explain(t"Divide each running total by `V` for the cumulative proportion `C_m`.")
        trace.add_table(
            ["Component", "Running total", t"`C_m`"],
            zip(
                range(1, len(variances) + 1),
                accumulate(variances),
                map(format_rounded, cumulative),
                strict=True,
            ),
        )
        for m in range(len(variances)):
            if trace.check_condition(formulas.IS_ENOUGH, m=m):
                break
        stops_short = m > 0 and trace.has_misconception(formulas.STOPPED_SHORT)
        trace.record_part("count", Rational(m + 1 - stops_short))

    def list_possible_answers(self, part_name: str) -> list[Value]:
        counts = range(1, self.component_count + 1)
        return list(map(Rational, counts)) if part_name == "count" else []


class FromDeviations(SpectrumForm):
    sd: Vector = declare_parameter(
        "the standard deviation of every component",
        symbol="s",
        ge=0,
        max_length=_MAX_COMPONENT_COUNT,
    )

    def get_values(self) -> tuple[str, Vector]:
        return "sd", self.sd

    def write_statement(self) -> list[Block]:
        analysis = summary_forms.describe_analysis(self.setting, len(self.sd))
        return [
            Paragraph(
                f"{analysis} The table gives the standard deviation of each component’s scores."
            ),
            Table(["Component", "Standard deviation"], enumerate(self.sd, 1)),
        ]

    def compute_variances(self, trace: Trace) -> Vector:
        return trace.apply_elementwise(formulas.VARIANCE, len(self.sd))


class FromScreePlot(SpectrumForm):
    variances: Vector = declare_parameter("the variance of every component", ge=0, max_length=10)

    def get_values(self) -> tuple[str, Vector]:
        return "variances", self.variances

    def write_statement(self) -> list[Block]:
        points = tuple([(float(m), float(value)) for m, value in enumerate(self.variances, 1)])
        ticks = tuple(enumerate(list_number_labels(len(points)), 1))
        plot = Plot(
            "Scree plot",
            "The variance of each principal component, with its value beside the point.",
            Axis("principal component", (0.5, len(points) + 0.5), ticks),
            Axis("variance", (0, 1.15 * float(max(self.variances)))),
            (Curve("", points), Scatter("", points, tuple(map(format_number, self.variances)))),
        )
        analysis = summary_forms.describe_analysis(self.setting, len(points))
        return [Paragraph(f"{analysis} The scree plot shows every component."), plot]

    def compute_variances(self, trace: Trace) -> Vector:
        trace.explain(t"The plot gives the variances directly: `lambda = {self.variances}`.")
        exponent = 2 if trace.has_misconception(formulas.SQUARED_AGAIN) else 1
        return tuple([variance**exponent for variance in self.variances])


def sample_question(rng: Random, spec: VariantSpec, variances: Sequence[Real]) -> ParameterTable:
    count = len(variances)
    if spec.scenario.name == "number of components":
        cumulative = [ZERO, *[total / sum(variances) for total in accumulate(variances)]]
        low, high = rng.choice(list(pairwise(cumulative))[1:-1])
        margin = _HUNDREDTH / 2
        step = Rational(1, 20) if high - low > Rational(7, 100) else _HUNDREDTH
        return {"threshold": sample_between(rng, low + margin, high - margin, step)}
    if spec.level == "easy" and spec.scenario.name == "deviations":
        return {}
    return {rng.choice(("component", "leading_count")): rng.randint(2, count - 1)}


def sample_spectrum(rng: Random, spec: VariantSpec) -> ParameterTable:
    name = spec.scenario.name
    count = spec.size + 2 * (name == "number of components") + (name == "scree plot")
    tenths = sorted(rng.sample(range(3, 36), count), reverse=True)
    tenths[0] += rng.randint(0, 20)
    values = [Rational(value, 10) for value in tenths]
    if name == "scree plot" or (name == "number of components" and rng.getrandbits(1)):
        variances = [round_to_places(value**2 + _HUNDREDTH * 20, 1) for value in values]
        return {"variances": variances, **sample_question(rng, spec, variances)}
    return {"sd": values, **sample_question(rng, spec, [value**2 for value in values])}


def sample_summary(rng: Random, spec: VariantSpec) -> ParameterTable:
    count = min(spec.size, 4) + (spec.scenario.name == "missing deviation" and spec.size > 4)
    weights = sorted([weight**2 for weight in rng.sample(range(4, 20), count)], reverse=True)
    shares = [Rational(weight, sum(weights)) for weight in weights]
    if spec.scenario.name == "backwards":
        cumulative = [round_to_places(total, 2) for total in accumulate(shares)]
        first_sd, component = Rational(rng.randint(15, 95), 10), rng.randint(2, count - 1)
        return {"first_sd": first_sd, "cumulative": cumulative, "component": component}
    sd = [round_to_places(compute_square_root(count * share), 2) for share in shares]
    del sd[index := rng.randrange(count - 1)]
    return {"other_sd": sd, "component": index + 1}


def sample_covariance(rng: Random, spec: VariantSpec) -> ParameterTable:
    first, second = rng.sample(range(4, 41), 2)
    covariance = sample_sign(rng) * round(rng.uniform(0.3, 0.85) * (first * second) ** 0.5)
    table: ParameterTable = {"covariance": [[first, covariance], [covariance, second]]}
    if spec.scenario.name == "loadings":
        return table | {"find": "loadings"}
    return table | ({"standardize": True} if spec.level == "hard" else {})


_TARGETS = (
    formulas.UNSQUARED,
    formulas.SQUARED_AGAIN,
    formulas.CUMULATIVE_FOR_SINGLE,
    formulas.SINGLE_FOR_CUMULATIVE,
    covariance_form.COVARIANCE_IGNORED,
    covariance_form.NOT_STANDARDIZED,
)
KIND = ProblemKind(
    name="pca-variance",
    summary="Find the proportion of variance that principal components explain.",
    reference="ISLR 12.2.3, 12.2.4",
    forms=(
        FromDeviations,
        FromScreePlot,
        summary_forms.MissingDeviation,
        summary_forms.FromCumulative,
        covariance_form.FromCovariance,
    ),
    scenarios=(
        Scenario("deviations", sample_spectrum, _TARGETS, LEVELS[:2], weight=2),
        Scenario("scree plot", sample_spectrum, _TARGETS, LEVELS[:2]),
        Scenario("number of components", sample_spectrum, (formulas.STOPPED_SHORT,), LEVELS[1:]),
        Scenario("missing deviation", sample_summary, _TARGETS, LEVELS[1:]),
        Scenario("backwards", sample_summary, _TARGETS, LEVELS[2:]),
        Scenario("covariance", sample_covariance, _TARGETS, LEVELS[1:]),
        Scenario("loadings", sample_covariance, _TARGETS, LEVELS[2:]),
    ),
    sizes=((3, 4), (4, 5), (4, 5)),
    weight=2,
)
