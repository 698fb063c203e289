"""The solve command."""

import os
import re
lazy import tomllib

import click

from srmdrill.cli import options
from srmdrill.errors import InputError
lazy from srmdrill.core.problem import Problem
lazy from srmdrill.core.solution import list_figures, write_key, write_solution
lazy from srmdrill.core.statement import write_statement
lazy from srmdrill.document.blocks import Block, Heading, Paragraph, Table
lazy from srmdrill.generation.registry import build_problem, list_kind_names, load_kind
lazy from srmdrill.rendering.terminal import print_blocks
lazy from srmdrill.storage.problem_file import ProblemFile, list_bundled_sets, locate_problem_file
lazy from srmdrill.topics.shrinkage.shared.penalty import WEIGHT_KEYS


@click.command("solve")
@click.argument(
    "arguments",
    nargs=-1,
    metavar="[KIND NAME=VALUE... | FILE]",
    help="A kind and its parameters, a problem file, or a set: tutorial, traps or islr.",
)
@click.option("--z", metavar="LIST", help="Each predictor's z, such as 1.2,0.3.")
@click.option(
    "--gram", metavar="ROWS", help='G, such as "1,0.5;0.5,1". The default is the identity.'
)
@click.option("--lambda", "total_weight", metavar="X", help="The penalty weight (mean and islr).")
@click.option("--alpha", metavar="X", help="The L1 share, from 0 to 1 (mean).")
@click.option("--lambda1", metavar="X", help="The L1 weight (sum).")
@click.option("--lambda2", metavar="X", help="The ridge weight (sum).")
@click.option("--rescale", is_flag=True, help="Multiply the minimizer by 1 + lambda2 (sum).")
@click.option("--penalty", type=click.Choice(("lasso", "ridge")), help="Which penalty (islr).")
@click.option(
    "--convention",
    type=options.CONVENTION_CHOICE,
    help="By default, the one that your other options belong to.",
)
@click.option(
    "--test",
    type=int,
    metavar="J",
    help="With --gram, the coefficient to test for zero. The default is the last.",
)
@click.option("--plot", is_flag=True, help="Draw the solution's figures.")
@options.JSON
def run_command(
    arguments: tuple[str, ...],
    z: str | None,
    gram: str | None,
    total_weight: str | None,
    alpha: str | None,
    lambda1: str | None,
    lambda2: str | None,
    rescale: bool,
    penalty: str | None,
    convention: str | None,
    test: int | None,
    plot: bool,
    json: bool,
) -> None:
    """Show the worked solution for your own numbers.

    \b
    srmdrill solve --z 1.2,0.3 --lambda 0.4 --alpha 0.5
    srmdrill solve data x=1,2,3 y=2,3,7 lambda=2 penalty=ridge

    Separate a list's entries with commas, and a matrix's rows with semicolons. A KIND alone lists
    its parameters.
    """
    flags = {
        "convention": convention,
        "gram": gram,
        "z": z,
        "penalty": penalty,
        "lambda": total_weight,
        "alpha": alpha,
        "lambda1": lambda1,
        "lambda2": lambda2,
        "rescale": "true" if rescale else None,
        "test": None if test is None else str(test),
    }
    table = {key: _parse_value(key, text) for key, text in flags.items() if text is not None}
    if json:
        options.refuse_conflicts("--json", plot=plot)
    name, *assignments = arguments or [""]
    if not name:
        solved = [("", _solve_table(_complete_flags(table)))]
    elif name.lower() in list_kind_names() and (assignments or table):
        table |= _parse_assignments(assignments, table)
        solved = [("", _solve_table({"kind": name.lower(), **table}))]
    elif name.lower() in list_kind_names() and not os.path.exists(name):
        print_blocks(_describe_parameters(name.lower()))
        return
    elif "=" in name and not os.path.exists(name):
        raise click.BadParameter(f"it is missing before {name!r}.", param_hint="KIND")
    elif _is_unknown_word(name):
        message = options.describe_unknown_name(name.lower(), list_kind_names())
        raise click.BadParameter(message, param_hint="KIND or FILE")
    elif assignments:
        message = f"{name!r} is not a kind, so it takes no NAME=VALUE."
        raise click.BadParameter(message, param_hint="KIND")
    else:
        options.refuse_conflicts("FILE", **table)
        papers = ProblemFile(locate_problem_file(name)).build_papers(allows_ambiguity=True)
        solved = [(student, problem) for student, paper in papers for problem in paper]
    if json:
        options.print_json({"problems": [_encode_problem(*pair) for pair in solved]})
    else:
        print_blocks(block for pair in solved for block in _write_solved_problem(*pair, plot))


def _is_unknown_word(name: str) -> bool:
    """Whether `name` has the form of a kind's name, and is neither a path nor a bundled set."""
    is_word = bool(re.fullmatch(r"[A-Za-z-]+", name))
    return is_word and not os.path.exists(name) and name not in list_bundled_sets()


def _parse_assignments(assignments: list[str], earlier: dict[str, object]) -> dict[str, object]:
    table: dict[str, object] = {}
    for assignment in assignments:
        key, separator, text = assignment.partition("=")
        if not separator or key in (*table, *earlier, "kind"):
            cause = (
                f"{key} is given twice"
                if separator
                else f"{assignment!r} is not of the form name=value"
            )
            raise click.BadParameter(f"{cause}.", param_hint="NAME=VALUE")
        table[key] = _parse_value(key, text)
    return table


def _parse_value(key: str, text: str) -> object:
    if "{" in text or '"' in text:
        try:
            return tomllib.loads(f"value = {text}", parse_float=str)["value"]
        except (ValueError, RecursionError) as error:
            raise InputError(f"{key} is not a TOML value: {error}.") from error
    texts = [row.strip(" ()[]") for row in re.split(r";|\], ?\[", text)]
    rows = [
        [entry.strip() for entry in row.split(",")]
        if "," in row or not re.fullmatch(r"[-−\d./ ]+", row)
        else row.split()
        for row in texts
        if row
    ]
    if len(texts) > 1 or text.lstrip().startswith("[["):
        return rows
    if len(rows) == 1 and len(rows[0]) == 1:
        return {"true": True, "false": False}.get(rows[0][0].lower(), rows[0][0])
    return rows[0] if rows else []


def _infer_convention(table: dict[str, object]) -> str:
    return "islr" if "penalty" in table else "sum" if table.keys() & WEIGHT_KEYS["sum"] else "mean"


def _complete_flags(table: dict[str, object]) -> dict[str, object]:
    """With no KIND, the options describe an orthogonal or a correlated problem."""
    convention = str(table.get("convention", _infer_convention(table)))
    required = ["z", *WEIGHT_KEYS[convention], *["penalty"] * (convention == "islr")]
    allowed = {
        *required,
        "convention",
        "gram",
        *["test"] * ("gram" in table),
        *["rescale"] * (convention == "sum"),
    }
    faults = [f"--{key} is missing" for key in required if key not in table]
    faults += [f"--{key} does not apply" for key in table if key not in allowed]
    if faults:
        expected = " ".join([f"--{key}" for key in required])
        raise click.BadParameter(
            f"{faults[0]}. Give a KIND, a FILE or, for the {convention} convention: {expected}"
        )
    return {"kind": "correlated" if "gram" in table else "orthogonal", **table}


def _solve_table(table: dict[str, object]) -> Problem:
    has_convention = "convention" in load_kind(str(table["kind"])).forms[0].list_parameters()
    if has_convention and table.keys() & {"penalty", *WEIGHT_KEYS["sum"]}:
        table.setdefault("convention", _infer_convention(table))
    try:
        return build_problem("1", table)
    except InputError as error:
        raise InputError(f"{table['kind']}: {error}") from error


def _describe_parameters(kind_name: str) -> list[Block]:
    kind = load_kind(kind_name)
    blocks: list[Block] = [Heading(kind.name), Paragraph(f"{kind.summary} See {kind.reference}.")]
    for number, form in enumerate(kind.forms, 1):
        rows = [
            [key if p.is_required else f"[{key}]", p.type_name, p.description]
            for key, p in form.list_parameters().items()
            if key != "setting"
        ]
        blocks += [Heading(f"Form {number}", 3)] * (len(kind.forms) > 1)
        blocks.append(Table(["Name", "Type", "Meaning"], rows, False))
    return [*blocks, Paragraph(f"Give them as: srmdrill solve {kind.name} name=value …")]


def _encode_problem(student: str, problem: Problem) -> dict[str, object]:
    parts = {
        name: part.response_type.encode_value(problem.key[name])
        for name, part in problem.parts.items()
    }
    extras = {"student": student, "note": problem.ambiguity}
    return {
        "id": problem.id,
        "kind": problem.kind.name,
        **problem.kind.stored_keys,
        "parts": parts,
    } | {k: v for k, v in extras.items() if v}


def _write_solved_problem(student: str, problem: Problem, has_figures: bool) -> list[Block]:
    title = " · ".join(filter(None, (student, f"Problem {problem.id}", problem.kind.name)))
    blocks: list[Block] = [Heading(title), *write_statement(problem)]
    blocks += [Paragraph(problem.final_part.prompt)] * (not problem.has_options)
    blocks += [Heading("Solution", 3), *write_solution(problem), *problem.form.write_supplement()]
    blocks.append(Paragraph(write_key(problem), "Every part:"))
    if has_figures:
        blocks += list_figures(problem) or [Paragraph("This problem has no figure.")]
    return blocks
