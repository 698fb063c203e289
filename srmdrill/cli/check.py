"""The check command."""

import sys
lazy from random import Random

import click

lazy from srmdrill.core.solution import write_solution
lazy from srmdrill.core.statement import write_questions, write_statement
lazy from srmdrill.document.blocks import Block, Heading, ItemList, Paragraph
lazy from srmdrill.document.prose import format_count
lazy from srmdrill.generation.checking import CLASS_SIZE, check_specification
lazy from srmdrill.generation.specification import generate_questions, parse_specification
lazy from srmdrill.numeric.formatting import format_number
lazy from srmdrill.numeric.scalars import ZERO
lazy from srmdrill.rendering.terminal import print_blocks
lazy from srmdrill.storage.specification_file import locate_specification, read_specification


@click.command("check")
@click.argument("file", help="A question of your own, or a specification.")
def run_command(file: str) -> None:
    """Try a question or a specification on many seeds.

    It reports undefined values, repeated variants, and misconceptions that cannot be told from the
    key. The exit status is 1 if there is a fault.
    """
    specification = parse_specification(read_specification(locate_specification(file)))
    findings = list(check_specification(specification))
    has_fault = any(finding.is_fault for finding in findings)
    blocks: list[Block] = []
    if specification.question_count == 1 and not has_fault:
        problem = next(generate_questions(Random(0), specification.plan_paper(0)))
        blocks += [Heading("Sample"), *write_statement(problem), *write_questions(problem)]
        blocks += [Heading("Solution", 3), *write_solution(problem)]
    points = sum([entry.points * entry.count for entry in specification.entries], ZERO)
    summary = (
        f"{format_count(specification.question_count, 'question')}, for {format_number(points)} "
        f"point{'s' * (points != 1)}, tried on {CLASS_SIZE} seeds."
    )
    items = [Paragraph(text, "Fault:" if is_fault else "Warning:") for is_fault, text in findings]
    blocks += [Heading("Check"), Paragraph(summary + " No faults." * (not has_fault))]
    print_blocks([*blocks, *[ItemList(items)] * bool(items)])
    if has_fault:
        sys.exit(1)
