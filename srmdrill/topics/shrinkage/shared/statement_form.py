"""Three statements about shrinkage, with the objective whose symbols they use."""

import re
from typing import override

from srmdrill.core.formula import typeset_expression
from srmdrill.core.parameters import declare_parameter
from srmdrill.document.prose import Content
from srmdrill.topics.shared.statement_form import Statements
from srmdrill.topics.shrinkage.shared import misconceptions  # noqa: F401 (defines the ids)
from srmdrill.topics.shrinkage.shared.penalty import OBJECTIVES, ShrinkageForm


class ShrinkageStatements(Statements, ShrinkageForm):
    settings = frozendict()

    theme: str = declare_parameter("what the statements are about", default="shrinkage methods")

    @override
    def define_symbols(self) -> list[Content]:
        """Only the symbols that the statements use."""
        text = " ".join([statement.text for statement in self.statements.values()])
        sentences: list[Content] = []
        if re.search(r"[λα]|\b[Gz]\b|objective", text):
            names = ("lasso", "ridge") if self.convention == "islr" else (self.convention,)
            first, *others = [typeset_expression(OBJECTIVES[name]) for name in names]
            sentences.append(
                t"The lasso minimizes {first}, and ridge regression minimizes {others[0]}."
                if others
                else t"The elastic net minimizes {first}."
            )
        if re.search(r"\b[Gz]\b", text):
            divisor = "/n" * (self.convention == "mean")
            sentences.append(
                t"Write {typeset_expression(f'G = X^T*X{divisor}')} and "
                t"{typeset_expression(f'z = X^T*y{divisor}')}."
            )
        return sentences
