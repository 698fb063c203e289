"""The variants of a tutor's own question: the combinations of values that meet its constraints."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice, product
from math import prod
from random import Random
from typing import cast

from srmdrill.core.conversion import ParameterTable, ParameterValue, quote_value
from srmdrill.core.kind import CUSTOM_KIND_NAME, Scenario
from srmdrill.core.problem import Problem
from srmdrill.document.prose import format_plain
from srmdrill.errors import InputError
from srmdrill.expression.evaluator import compile_condition
from srmdrill.expression.nodes import Chain, Node, Variables
from srmdrill.expression.parser import FormulaError, parse_expression
from srmdrill.expression.untrusted import check_magnitudes, check_names, normalize_operators
from srmdrill.generation.custom.kind import compile_question, convert_value
from srmdrill.generation.custom.question import locate_errors
from srmdrill.generation.registry import build_problem
from srmdrill.numeric.scalars import Real, Vector

_MAX_PARAMETER_COUNT = 30
_MAX_VALUE_COUNT = 1000
_MAX_CONSTRAINT_COUNT = 20
# The search for variants looks at this many combinations, or fewer if the constraints are long.
MAX_COMBINATION_COUNT = 20_000
_MAX_CONSTRAINT_CHARACTERS = 600_000
_MAX_VARIANT_COUNT = 2000
_MAX_TRIAL_COUNT = 50

_compile_constraint = cache(compile_condition)


class QuestionVariants:
    def __init__(self, document: ParameterTable) -> None:
        """Raises InputError, naming the key, unless at least one variant can be solved."""
        self.table = {k: v for k, v in document.items() if k not in ("parameters", "constraints")}
        with locate_errors("parameters"):
            self._values = _read_parameters(document.get("parameters", {}))
        is_list = {name: type(values[0]) is tuple for name, values in self._values.items()}
        self.question = compile_question(self.table, is_list)
        sources = document.get("constraints", [])
        if not isinstance(sources, list) or len(sources) > _MAX_CONSTRAINT_COUNT:
            raise InputError(
                f"constraints must be a list of at most {_MAX_CONSTRAINT_COUNT} comparisons."
            )
        self._constraints = [
            c for n, s in enumerate(sources, 1) for c in _read_constraint(n, s, is_list)
        ]
        self.combination_count = prod(map(len, self._values.values()))
        length = max(
            [len(v) for values in self._values.values() for v in values if type(v) is tuple],
            default=1,
        )
        limit = min(
            MAX_COMBINATION_COUNT, _MAX_CONSTRAINT_CHARACTERS // (length * len(str(sources)))
        )
        allowed = filter(self._meets_constraints, self._iterate_combinations(limit))
        self.variants = list(islice(allowed, _MAX_VARIANT_COUNT))
        if not self.variants:
            tried = f"{min(self.combination_count, limit):,} combinations of parameters"
            raise InputError(
                f"constraints: nothing satisfies them, among the {tried} that were tried. "
                "Loosen one."
            )
        self._require_solvable_variant()
        self.scenario = Scenario(
            "custom", lambda rng, _: self._build_table(rng.choice(self.variants))
        )

    def solve_variant(self, values: Variables) -> Problem:
        return build_problem("1", {"kind": CUSTOM_KIND_NAME, **self._build_table(values)})

    def _build_table(self, values: Variables) -> ParameterTable:
        return {"values": cast("ParameterTable", values), "question": self.table}

    def _iterate_combinations(self, limit: int) -> Iterator[Variables]:
        """In a shuffled order that is the same in every run."""
        rng, columns = Random(0), list(self._values.values())
        if self.combination_count <= limit:
            rows = rng.sample(list(product(*columns)), self.combination_count)
        else:
            rows = list(
                dict.fromkeys(zip(*[rng.choices(c, k=limit) for c in columns], strict=True))
            )
        return (dict(zip(self._values, row, strict=True)) for row in rows)

    def _meets_constraints(self, values: Variables) -> bool:
        with suppress(ArithmeticError, IndexError):
            for constraint in self._constraints:
                for side in constraint.members:
                    check_magnitudes(side, values)
                if not _compile_constraint(constraint)(values):
                    return False
            return True
        return False

    def _require_solvable_variant(self) -> None:
        for values in self.variants[:_MAX_TRIAL_COUNT]:
            try:
                self.solve_variant(values)
            except InputError as error:
                cause = describe_failure(values, error)
            else:
                return
        raise InputError(f"step: no variant that was tried can be solved. {cause}")


def describe_values(values: Variables) -> str:
    return ", ".join([f"{name} = {format_plain(value)}" for name, value in values.items()])


def describe_failure(values: Variables, error: InputError) -> str:
    return (
        f"With {describe_values(values) or 'no parameters'}, {str(error).partition(' Check ')[0]}"
    )


def _read_parameters(table: ParameterValue) -> dict[str, Sequence[Real | Vector]]:
    if not isinstance(table, dict) or len(table) > _MAX_PARAMETER_COUNT:
        raise InputError(
            f"give a table of at most {_MAX_PARAMETER_COUNT} names, each with a list of values."
        )
    parameters: dict[str, Sequence[Real | Vector]] = {}
    for name, value in table.items():
        entries = value if isinstance(value, list) else [value]
        if not 0 < len(entries) <= _MAX_VALUE_COUNT:
            raise InputError(f"{quote_value(name)} needs from 1 to {_MAX_VALUE_COUNT} values.")
        values = parameters[name] = list(
            dict.fromkeys(convert_value(name, entry) for entry in entries)
        )
        if len({type(value) for value in values}) > 1:
            raise InputError(f"{quote_value(name)} mixes numbers and lists.")
    return parameters


def _read_constraint(number: int, source: object, is_list: dict[str, bool]) -> list[Chain]:
    """One comparison for each relation, so that 0 < p < 1 is two."""
    with locate_errors(f"constraint {number}"):
        chain: Node | None = (
            parse_expression(normalize_operators(source)) if isinstance(source, str) else None
        )
        if type(chain) is not Chain:
            raise FormulaError("give a comparison in quotes, such as “n > 2”")
        for member in chain.members:
            check_names(member, is_list)
        pairs = [
            Chain(chain.members[i : i + 2], (relation,))
            for i, relation in enumerate(chain.relations)
        ]
        for pair in pairs:
            _compile_constraint(pair)
        return pairs
