"""Measures how well a student scores without reading the question."""

import re
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product
from random import Random
from statistics import fmean

import numpy as np

from srmdrill.core import response_types as types
from srmdrill.core.multiple_choice import OPTION_COUNT, MultipleChoiceProblem, store_option
from srmdrill.document.prose import format_plain
from srmdrill.generation.generator import ProblemGenerator
from srmdrill.generation.planning import Selection, list_variant_specs, plan_paper
from srmdrill.generation.registry import get_topic
from srmdrill.grading.grader import compute_score, grade_problem
from srmdrill.numeric.formatting import format_number
from tests.support import format_response

NUMBER_PATTERN = re.compile(r"\d+(?:\.\d+)?")
# A fixed answer that averages less than this on the first problems is not graded on the others.
SCREENING_SCORE, SCREENING_COUNT = 0.2, 60


def sample_problems(kind_name, count, seed=1):
    """Covers each level, and each value of the topic's options that have a default."""
    rng, topic = Random(f"{kind_name} {seed}"), get_topic(kind_name)
    option_sets = dict.fromkeys(
        frozendict({name: options[name] for name in topic.default_options})
        for options in topic.option_sets
    )
    selections = [
        Selection((kind_name,), options=options)
        for options in option_sets
        if list_variant_specs(kind_name, "easy", options)
    ]
    # One generator for each problem, because a kind may have fewer than `count` distinct ones.
    problems = [
        ProblemGenerator(rng, selection).generate_problem("1", spec)
        for selection in selections
        for spec in plan_paper(rng, selection, -(-count // len(selections)))
    ]
    return rng.sample(problems, count)


def list_option_rows(problem, labels):
    """Each option as a row of numbers, and the text that a problem file stores for it."""
    if not isinstance(problem, MultipleChoiceProblem):
        numbers = [NUMBER_PATTERN.search(label) for label in labels]
        return [[Fraction(n[0])] if n else [0] for n in numbers], labels
    if len(problem.options) < OPTION_COUNT:  # Ranges, or the conventional options.
        return [[index] for index in range(OPTION_COUNT)], labels
    part, rows = problem.source_part, []
    for option in problem.options:
        if isinstance(option, frozenset):
            rows.append([int(i in option) for i in range(len(part.response_type.labels))])
        else:
            rows.append(types.get_entries(option))
    stored = [types.get_entries(store_option(part, option)) for option in problem.options]
    format_entry = format_number if part.response_type.is_numeric else str
    return rows, [",".join(map(format_entry, entries)) for entries in stored]


def measure_cues(problem):
    """For each cue, its value for each option."""
    labels = [format_plain(option) for option in problem.final_part.response_type.options]
    rows, stored_texts = list_option_rows(problem, labels)
    printed = [NUMBER_PATTERN.findall(label) for label in labels]
    decimals = [[len(n.partition(".")[2].rstrip("0")) for n in numbers] for numbers in printed]
    floats = [list(map(float, row)) for row in rows]
    distances = [
        sorted(sum(abs(a - b) for a, b in zip(row, other, strict=True)) for other in floats)
        for row in floats
    ]
    columns = list(zip(*floats, strict=True))
    return {
        "printed decimals": list(map(sum, decimals)),
        "printed decimals of the longest entry": [max(row, default=0) for row in decimals],
        "printed significant digits": [
            sum(len(n.replace(".", "").strip("0")) for n in numbers) for numbers in printed
        ],
        "printed length": list(map(len, labels)),
        "stored denominator": [float(max(entry.denominator for entry in row)) for row in rows],
        "stored length": list(map(len, stored_texts)),
        "value": list(map(sum, floats)),
        "absolute value": [sum(map(abs, row)) for row in floats],
        "zero count": [row.count(0) for row in floats],
        "total distance to the others": list(map(sum, distances)),
        "distance to the nearest other": [row[1] for row in distances],
        "shared entries": [sum(map(tuple.count, columns, row, strict=True)) for row in floats],
    }


def compute_rule_rates(problems):
    """For each rule that ignores the question, how often it picks the key. Ties are split."""
    problems = [p for p in problems if len(p.final_part.response_type.options) == OPTION_COUNT]
    measured = list(map(measure_cues, problems))
    cue_names = list(measured[0])
    # The axes are option, cue and problem.
    values = np.array([list(cues.values()) for cues in measured], dtype=float).transpose(2, 1, 0)
    is_key = np.arange(OPTION_COUNT)[:, None] == [problem.key["choice"] for problem in problems]
    differences = values[:, None] - values[None, :]
    is_tied = np.abs(differences) <= 1e-12 * np.abs(values[:, None])
    # From -4 for the least to 4 for the greatest; tied options have the mean of their ranks.
    ranks = np.where(is_tied, 0, np.sign(differences)).sum(axis=1).astype(np.int8, order="C")

    def compute_rates(scores):
        """Of picking the option with the least score."""
        is_picked = scores == scores.min(axis=0)
        return ((is_picked & is_key[:, None]).sum(axis=0) / is_picked.sum(axis=0)).mean(axis=1)

    names = [f"{extreme} {name}" for extreme in ("least", "greatest") for name in cue_names]
    scores = np.concatenate([ranks, -ranks], axis=1)
    rule_groups = [
        ("{}", names, scores),
        ("eliminate the {}", names, scores == scores.min(axis=0)),
        ("middle {}", cue_names, np.abs(ranks)),
        ("eliminate both extremes of {}", cue_names, np.abs(ranks) == OPTION_COUNT - 1),
        ("odd one out by {}", cue_names, is_tied.sum(axis=1)),
        ("majority by {}", cue_names, -is_tied.sum(axis=1)),
    ]
    for index, name in enumerate(names):
        first = scores[:, index : index + 1]
        rule_groups.append((f"{name}, with ties broken by {{}}", names, 10 * first + scores))
        rule_groups.append((f"summed ranks of {name} and {{}}", names, first + scores))
    rates = dict(zip(types.OPTION_LETTERS, is_key.mean(axis=1).tolist(), strict=True))
    for template, group_names, group_scores in rule_groups:
        group_rates = compute_rates(group_scores).tolist()
        rates.update(zip(map(template.format, group_names), group_rates, strict=True))
    return rates


def list_fixed_responses(response_type):
    """The name of the response type, and its fixed responses by name."""
    match response_type:
        case types.NumberType():
            return "number", {"0": "0", "1": "1"}
        case types.VectorType(labels):
            return "vector", {digit: ", ".join(digit * len(labels)) for digit in "01"}
        case types.BooleanType():
            return "boolean", {"yes": "yes", "no": "no"}
        case types.IndexSetType(labels):
            values = {"none": frozenset(), "all": frozenset(range(len(labels)))}
        case types.OrderType(labels):
            ascending = tuple(range(len(labels)))
            values = {"ascending": ascending, "descending": ascending[::-1]}
        case types.PartitionType(labels):
            values = {
                "halves": tuple(2 * i // len(labels) for i in range(len(labels))),
                "alternating": tuple(i % 2 for i in range(len(labels))),
            }
        case types.LabelType(texts) | types.OptionType(texts):
            values = {f"index {i}": i for i in range(len(texts))} | {"last": len(texts) - 1}
    type_name = type(response_type).__name__.removesuffix("Type").lower()
    return type_name, {name: type_value(response_type, v) for name, v in values.items()}


def type_value(response_type, value):
    return format_response(response_type.encode_value(value))


def list_response_choices(problems):
    """For each problem and asked part, as `list_fixed_responses`, with the most frequent key."""
    key_counts = defaultdict(Counter)
    for problem in problems:
        for part in problem.asked_parts:
            if isinstance(part.response_type, types.OrderType | types.LabelType):
                key = type_value(part.response_type, problem.key[part.name])
                key_counts[type(part.response_type), len(part.response_type.labels)][key] += 1
    for problem in problems:
        choices = {}
        for part in problem.asked_parts:
            response_type = part.response_type
            _, responses = choices[part.name] = list_fixed_responses(response_type)
            if isinstance(response_type, types.OrderType | types.LabelType):
                counts = key_counts[type(response_type), len(response_type.labels)]
                responses["most frequent key"] = counts.most_common(1)[0][0]
        yield choices


def compute_fixed_answer_scores(problems):
    """The mean score of each combination of one fixed response per response type."""
    all_choices = list(list_response_choices(problems))
    names_by_type = defaultdict(dict)
    for choices in all_choices:
        for type_name, responses in choices.values():
            names_by_type[type_name] |= dict.fromkeys(responses)
    cached_scores = {}

    def score_strategy(strategy, index):
        responses = frozendict(
            (part_name, responses.get(strategy[type_name], ""))
            for part_name, (type_name, responses) in all_choices[index].items()
        )
        if (index, responses) not in cached_scores:
            results = grade_problem(problems[index], responses)
            cached_scores[index, responses] = float(compute_score(problems[index], results))
        return cached_scores[index, responses]

    mean_scores = {}
    for names in product(*names_by_type.values()):
        strategy = dict(zip(names_by_type, names, strict=True))
        mean_score = fmean(score_strategy(strategy, i) for i in range(SCREENING_COUNT))
        if mean_score >= SCREENING_SCORE:
            mean_score = fmean(score_strategy(strategy, i) for i in range(len(problems)))
        mean_scores[", ".join(f"{t}: {name}" for t, name in strategy.items())] = mean_score
    return mean_scores


def assert_rates_at_most(rates, limit):
    highest = sorted(rates.items(), key=lambda item: (-item[1], len(item[0])))[:5]
    failures = [f"{rate:.1%} by the rule '{rule}'" for rule, rate in highest if rate > limit]
    assert not failures, f"the limit is {limit:.0%}, but guessing scores " + "; ".join(failures)
