"""The size of a fitted model, its residual degrees of freedom, and its variables' names in R."""

from random import Random

from srmdrill.core.form import ProblemForm
from srmdrill.core.formula import Formula
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter
from srmdrill.core.part import Part
from srmdrill.core.response_types import COUNT
from srmdrill.core.tolerance import EXACT
from srmdrill.document.prose import Text
from srmdrill.errors import InputError
from srmdrill.topics.settings import REGRESSION_SETTINGS

# For each setting, the response and then the predictors.
_R_NAMES = frozendict(
    auto=("severity", "age", "value", "mileage", "tenure", "credit"),
    health=("cost", "age", "bmi", "prior", "scripts", "deductible"),
    home=("loss", "value", "roof", "area", "distance", "deductible"),
    life=("face", "income", "education", "size", "age", "wealth"),
    workers=("duration", "age", "wage", "delay", "tenure", "reserve"),
    pension=("expense", "assets", "members", "age", "funding", "years"),
)
# The plausible sign of each predictor's coefficient.
_SIGNS = frozendict(
    auto=(-1, 1, 1, -1, -1),
    health=(1, 1, 1, 1, -1),
    home=(1, 1, 1, -1, -1),
    life=(1, 1, 1, -1, 1),
    workers=(1, 1, 1, -1, 1),
    pension=(1, 1, 1, -1, -1),
)

DF_OMITS_INTERCEPT = define_misconception(
    "residual-df-omits-intercept",
    "Leaving the intercept out of the degrees of freedom",
    t"used `n - k` residual degrees of freedom",
    "The intercept is estimated too, and costs one degree of freedom.",
    affects_final_answer=False,
    priority=-1,
)
DF_OMITS_SLOPES = define_misconception(
    "residual-df-omits-slopes",
    "Using the degrees of freedom of a sample mean",
    t"used `n - 1` residual degrees of freedom",
    "Every estimated coefficient costs one degree of freedom.",
    affects_final_answer=False,
    priority=-1,
)
RESIDUAL_DF = Formula(
    "df = n - k - 1",
    title="Degrees of freedom",
    reason="Each estimated coefficient, including the intercept, uses up one degree of freedom.",
    misconceptions={DF_OMITS_INTERCEPT: "n - k", DF_OMITS_SLOPES: "n - 1 if k > 1"},
)
DF_PART = Part("df", "Calculate the residual degrees of freedom.", t"`df`", COUNT, tolerance=EXACT)


def sample_setting(rng: Random) -> tuple[str, tuple[int, ...]]:
    """The name of a setting, and the signs of its coefficients."""
    return rng.choice(list(_SIGNS.items()))


def require_residual_df(n: int, k: int) -> None:
    if n <= k + 1:
        raise InputError(f"n is {n}, but must exceed the number of coefficients, which is {k + 1}.")


class ModelForm(ProblemForm):
    settings = REGRESSION_SETTINGS

    def list_r_names(self, predictor_count: int) -> tuple[str, ...]:
        """The response, and then the predictors."""
        names = _R_NAMES.get(self.setting_name, ())
        if predictor_count < len(names):
            return names[: predictor_count + 1]
        return "y", *[f"x{number}" for number in range(1, predictor_count + 1)]

    def introduce_output(self) -> str:
        return f"Part of the R output for a linear regression of {self.setting.response} is shown."

    def describe_model(self, n: int, k: int, subject: str = "A linear regression") -> Text:
        predictors = t"`k = {k}` predictor{'s' * (k != 1)}"
        model = t"{subject} of {self.setting.response} on {predictors} and an intercept"
        return t"{model} is fitted to `n = {n}` {self.setting.observations}."


class SizedModelForm(ModelForm):
    n: int = declare_parameter("the number of observations", ge=2)
    k: int = declare_parameter("the number of predictors, without the intercept", ge=1)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_residual_df(self.n, self.k)
