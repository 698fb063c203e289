"""Tuning by cross-validation: the minimum, and the one-standard-error rule."""

from functools import partial
from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.kind import LEVELS, ProblemKind, VariantSpec
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import NUMBER, Value, VectorType, get_entries, get_vector_type
from srmdrill.core.sampling import TENTH, reject_unless
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Table
from srmdrill.document.figures import Figure
from srmdrill.errors import InputError
from srmdrill.expression.builders import build_row
from srmdrill.numeric.scalars import ONE, Matrix, Rational, Vector
from srmdrill.topics.shrinkage.shared import misconceptions as m
from srmdrill.topics.shrinkage.shared import sampling, tuning
from srmdrill.topics.shrinkage.shared.penalty import WEIGHT_KEYS, PenalizedForm
lazy from srmdrill.topics.shrinkage.shared.figures import plot_validation


class Validate(PenalizedForm):
    candidates: Matrix = declare_parameter("the candidate weights: values of λ, or pairs", ge=0)
    errors: Matrix = declare_parameter("each candidate’s error on each fold", ge=0)
    se: Vector = declare_parameter("each candidate’s standard error", default=(), ge=0)

    @property
    def unknown_keys(self) -> tuple[str, ...]:
        return WEIGHT_KEYS[self.convention][: 1 if self.se else len(self.candidates[0])]

    def validate_parameters(self) -> None:
        require_length("each of the candidates", self.candidates[0], len(self.unknown_keys))
        super().validate_parameters()
        require_length("errors", self.errors, len(self.candidates))
        require_length("se", self.se or self.errors, len(self.candidates))
        if len(set(self.candidates)) < len(self.candidates):
            raise InputError("candidates lists one twice. List each once.")
        if "alpha" in self.unknown_keys and max(pair[1] for pair in self.candidates) > 1:
            raise InputError("an alpha in candidates is above 1, but must be between 0 and 1.")
        self.symbols = list(map(self.get_weight_symbol, self.unknown_keys))
        self.symbol, self.fold_count = build_row(self.symbols), len(self.errors[0])
        self.final_name = "pair" if self.symbols[1:] else "lambda"

    def list_parts(self) -> list[Part]:
        least = t"Determine the {self.symbol} with the least cross-validation error."
        by_rule = t"Determine the {self.symbol} that the one-standard-error rule chooses."
        limit = "Calculate the largest error that the one-standard-error rule allows."
        means = "Calculate each row’s cross-validation error."
        parts = [Part("means", means, t"`CV`", get_vector_type(len(self.errors)))]
        parts = parts if self.fold_count > 1 else []
        if self.se:
            parts += [Part("minimum", least, "the minimum"), Part("limit", limit, "the limit")]
        final_type = VectorType(self.unknown_keys) if self.symbols[1:] else NUMBER
        prompt = by_rule if self.se else least
        return [*parts, Part(self.final_name, prompt, t"{self.symbol}", final_type, Role.FINAL)]

    def list_possible_answers(self, part_name: str) -> list[Value]:
        if part_name != self.final_name:
            return []
        return [row if row[1:] else row[0] for row in self.candidates]

    def write_statement(self) -> list[Block]:
        folds = [f"Fold {k + 1}" for k in range(self.fold_count)]
        shown = "mean squared error on each of its equal folds" if folds[1:] else "resulting error"
        shown += ", with its standard error" * bool(self.se)
        text = t"Cross-validation is used to choose {self.symbol}. The table gives the {shown}."
        header = [*self.symbols, *(folds if folds[1:] else ["CV error"]), *["SE"] * bool(self.se)]
        rows = [c + self.errors[i] + self.se[i : i + 1] for i, c in enumerate(self.candidates)]
        return [*self.write_objective(text), Table(header, rows)]

    def compute_solution(self, trace: Trace) -> None:
        chosen = tuning.select_least_error(trace, self.errors, self.candidates, self.symbol)
        if self.se:
            weights = tuple([row[0] for row in self.candidates])
            chosen = (tuning.apply_one_se_rule(trace, weights, self.se, chosen[0], self.symbol),)
        trace.record_part(self.final_name, chosen if chosen[1:] else chosen[0])

    def list_figures(self, trace: Trace) -> list[Figure]:
        index = self.candidates.index(get_entries(trace.part_values[self.final_name]))
        means, limit = trace.get_vector("CV"), trace.get_number("limit") if self.se else None
        return [plot_validation(self.symbols, self.candidates, means, index, limit)]


def sample_parameters(rng: Random, spec: VariantSpec) -> ParameterTable:
    name, penalty = spec.scenario.name, sampling.sample_penalty(rng, spec)
    has_se, step = name.endswith(" se"), ONE if spec.level == "easy" else TENTH
    candidates = [[weight] for weight in sampling.sample_weight_grid(rng, 7 if has_se else 5)]
    table = penalty.build_table(WEIGHT_KEYS[penalty.convention][0])
    if name == "pairs":
        seconds = sorted(rng.sample(["0.2", "0.25", "0.5", "0.75", "0.8", "1"], 2))
        table = {"convention": penalty.convention}
        candidates = [[*row, Rational(second)] for second in seconds for row in candidates[:3]]
    count = len(candidates)
    best, means = rng.randrange(count - has_se), [step * rng.randrange(20, 90)] * count
    for i in [*range(best + 1, count), *range(best - 1, -1, -1)]:
        rise = step * rng.randint(1, 2 + 2 * abs(i - best))
        means[i] = means[i - 1 if i > best else i + 1] + rise
    if has_se:
        se = [step * rng.randrange(3, 12) for _ in means]
        reject_unless(means[best] + se[best] not in means)
        return {"candidates": candidates, "errors": means, "se": se, **table}
    noises = [rng.choices(range(-6, 7), k=3 if spec.level == "hard" else 2) for _ in means]
    errors = [[means[i] + step * e for e in (*row, -sum(row))] for i, row in enumerate(noises)]
    return {"candidates": candidates, "errors": errors, **table}


_declare = partial(sampling.declare_scenario, sample_parameters)
_declare_any = partial(_declare, penalties=(*sampling.WITH_L1, "ridge"))
KIND = ProblemKind(
    name="validate",
    summary="Choose λ and α by cross-validation: the minimum, or the one-standard-error rule.",
    reference="ISLR 6.1.3 and 6.2.3",
    forms=(Validate,),
    scenarios=(
        _declare("minimum", m.BEST_FOLD),
        _declare_any("one se", m.MINIMUM_FOR_ONE_SE, m.ONE_SE_SMALLER),
        _declare_any("own se", m.OWN_SE, m.MINIMUM_FOR_ONE_SE, levels=LEVELS[1:]),
        _declare("ridge", m.BEST_FOLD, penalties=sampling.RIDGE),
        _declare("pairs", m.BEST_FOLD, penalties=sampling.ELASTIC_NET, levels=LEVELS[1:]),
    ),
)
