"""What a student is shown of a problem: its statement, prompts and options."""

from srmdrill.core.part import Part
from srmdrill.core.problem import Problem
from srmdrill.core.response_types import OPTION_LETTERS, OptionType
from srmdrill.document.blocks import Block, ItemList, Paragraph
from srmdrill.document.prose import Prose, join_prose


def write_statement(problem: Problem) -> list[Block]:
    """The setting and what is given. A problem with options also has its prompt and options."""
    first, *blocks = problem.form.write_statement()
    if (introduction := problem.form.setting.introduction) and isinstance(first, Paragraph):
        first = Paragraph(join_prose([introduction, first.text]))
    elif introduction:
        first, blocks = Paragraph(introduction), [first, *blocks]
    response_type = problem.final_part.response_type
    if problem.has_options and isinstance(response_type, OptionType):
        options = zip(OPTION_LETTERS, response_type.options, strict=False)
        blocks.append(Paragraph(problem.final_part.prompt))
        blocks.append(ItemList([Paragraph(option, f"({letter})") for letter, option in options]))
    return [first, *blocks]


def write_prompt(part: Part) -> Prose:
    return join_prose([part.prompt, part.response_type.describe_format()])


def write_questions(problem: Problem) -> list[Block]:
    """Every prompt that the statement lacks, under the part's name in the answer sheet."""
    if problem.has_options:
        return []
    parts = problem.asked_parts
    if len(parts) == 1:
        return [Paragraph(write_prompt(parts[0]), f"{parts[0].name}:")]
    prompts = [
        Paragraph(
            join_prose([write_prompt(part), "(Final answer.)" * (part is problem.final_part)]),
            f"{part.name}:",
        )
        for part in parts
    ]
    return [ItemList(prompts)]
