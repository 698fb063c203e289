"""Reading loadings and approximate values from a biplot."""

from itertools import combinations, product
from math import dist, hypot, sumprod
from random import Random

from srmdrill.core.conversion import ParameterTable
from srmdrill.core.form import ProblemForm, Setting
from srmdrill.core.formula import Formula
from srmdrill.core.kind import VariantSpec
from srmdrill.core.misconception import define_misconception
from srmdrill.core.parameters import declare_parameter, require_length
from srmdrill.core.part import Part, Role
from srmdrill.core.response_types import LabelType
from srmdrill.core.sampling import reject_unless
from srmdrill.core.trace import Trace
from srmdrill.document.blocks import Block, Paragraph
from srmdrill.document.figures import Arrow, Axis, Plot, Scatter
from srmdrill.errors import InputError
from srmdrill.numeric.linear_algebra import scale_vector
from srmdrill.numeric.scalars import Matrix, Rational, Vector
from srmdrill.topics.unsupervised.shared.observations import convert_point, list_observation_names
from srmdrill.topics.unsupervised.shared.settings import COMPONENT_SETTINGS

_ARROW_SCALE = 4

AXES_SWAPPED = define_misconception(
    "biplot-axes-swapped",
    "Reading a loading from the wrong axis",
    "read the loadings along the other component’s axis",
    "An arrow’s horizontal extent is its loading on the first component, and its vertical extent "
    "is its loading on the second.",
    affects_final_answer=False,
)
NEAREST_TO_TIP = define_misconception(
    "biplot-nearest-to-tip",
    "Choosing the point nearest to an arrow’s tip",
    "chose the observation nearest to the arrow’s tip",
    "A variable keeps rising in its arrow’s direction, so compare the projections on that line.",
    priority=1,
)
APPROXIMATION = Formula(
    "u_hat[i] = a[i]*phi_1 + b[i]*phi_2",
    title="Approximation from two components",
    reason=t"An observation’s scores, `z_1` and `z_2`, times a variable’s loadings approximate its "
    t"standardized value, which therefore grows with its projection on the arrow.",
    notation={"a[i]": "z_1", "b[i]": "z_2"},
)


def list_variable_names(setting: Setting, count: int) -> tuple[str, ...]:
    names = setting.predictors
    return names[:count] if count <= len(names) else tuple([f"X{j + 1}" for j in range(count)])


class FromBiplot(ProblemForm):
    settings = COMPONENT_SETTINGS

    arrows: Matrix = declare_parameter(
        "each variable’s loadings on the first two components",
        ge=-1,
        le=1,
        min_length=2,
        max_length=8,
    )
    scores: Matrix = declare_parameter(
        "each observation’s scores on the first two components", min_length=2, max_length=26
    )
    component: int = declare_parameter("the component whose loadings are compared", ge=1, le=2)
    variable: int = declare_parameter("the variable whose values are compared", ge=1)

    def validate_parameters(self) -> None:
        super().validate_parameters()
        require_length("each row of arrows", self.arrows[0], 2)
        require_length("each row of scores", self.scores[0], 2)
        if self.variable > len(self.arrows):
            raise InputError(f"variable must be at most {len(self.arrows)}, the number of arrows.")

    @property
    def variable_names(self) -> tuple[str, ...]:
        return list_variable_names(self.setting, len(self.arrows))

    @property
    def names(self) -> tuple[str, ...]:
        return list_observation_names(len(self.scores))

    def list_parts(self) -> list[Part]:
        loading = f"the largest loading, in absolute value, on component {self.component}"
        value = f"the greatest value of {self.variable_names[self.variable - 1]}"
        return [
            Part(
                "variable",
                f"Determine which variable has {loading}.",
                "the variable",
                LabelType(self.variable_names),
                Role.RESULT,
            ),
            Part(
                "observation",
                f"Determine which observation has {value}, as the two components approximate it.",
                "the observation",
                LabelType(self.names),
                Role.FINAL,
            ),
        ]

    def write_statement(self) -> list[Block]:
        arrows = [
            Arrow(name, convert_point(_scale_arrow(arrow)))
            for name, arrow in zip(self.variable_names, self.arrows, strict=True)
        ]
        points = tuple(map(convert_point, self.scores))
        extent = max(_ARROW_SCALE, *[abs(entry) for point in points for entry in point]) + 0.5
        # The x axis is wider, which leaves room for the variables’ names.
        plot = Plot(
            "Biplot",
            "An arrow for each variable and a named point for each observation.",
            Axis("component 1", (-1.4 * extent, 1.4 * extent)),
            Axis("component 2", (-extent, extent)),
            (*arrows, Scatter("", points, self.names)),
            has_equal_scales=True,
        )
        text = (
            f"The biplot shows the first two principal components of {len(arrows)} standardized "
            f"variables. The points are the scores of {len(self.scores)} of the "
            f"{self.setting.observations}, and the arrows are the loadings times {_ARROW_SCALE}."
        )
        return [Paragraph(text), plot]

    def compute_solution(self, trace: Trace) -> None:
        trace.begin_section(
            "Loadings", "An arrow’s extent along a component’s axis is proportional to its loading."
        )
        trace.add_table(
            ["Variable", "Component 1", "Component 2"],
            ([name, *arrow] for name, arrow in zip(self.variable_names, self.arrows, strict=True)),
        )
        axis = (self.component - 1) ^ trace.has_misconception(AXES_SWAPPED)
        direction = ("left or right", "up or down")[axis]
        trace.set_hints(numbers=f"find the arrow that reaches farthest {direction}")
        sizes = [abs(arrow[axis]) for arrow in self.arrows]
        index = trace.select_maximum(sizes, "absolute loading", self.variable_names)
        trace.record_part("variable", index)
        arrow, (first, second) = self.arrows[self.variable - 1], zip(*self.scores, strict=True)
        name = self.variable_names[self.variable - 1]
        trace.set_hints(numbers=f"find the point that lies farthest in the direction of {name}")
        values = trace.apply_elementwise(
            APPROXIMATION, len(first), a=first, b=second, phi_1=arrow[0], phi_2=arrow[1]
        )
        if trace.has_misconception(NEAREST_TO_TIP):
            x, y = _scale_arrow(arrow)
            values = tuple([-((a - x) ** 2) - (b - y) ** 2 for a, b in self.scores])
        trace.explain(f"These are for observations {self.names[0]} to {self.names[-1]}, in order.")
        noun = f"approximate value of {name}"
        trace.record_part("observation", trace.select_maximum(values, noun, self.names))


def _scale_arrow(arrow: Vector) -> Vector:
    return scale_vector(arrow, Rational(_ARROW_SCALE))


def _sample_arrows(rng: Random, count: int) -> list[tuple[float, float]]:
    """Two orthonormal columns, whose rows are long enough and far enough apart to be legible."""
    while True:
        first, second = ([rng.gauss() for _ in range(count)] for _ in range(2))
        slope = sumprod(first, second) / sumprod(first, first)
        second = [b - slope * a for a, b in zip(first, second, strict=True)]
        lengths = hypot(*first), hypot(*second)
        arrows = [(a / lengths[0], b / lengths[1]) for a, b in zip(first, second, strict=True)]
        if all(dist(a, b) > 0.4 for a, b in combinations([(0, 0), *arrows], 2)):
            return arrows


def sample_biplot(rng: Random, spec: VariantSpec) -> ParameterTable:
    component, variable = rng.randrange(2), rng.randrange(count := min(spec.size + 1, 4))
    arrows = _sample_arrows(rng, count)
    sizes = sorted(abs(arrow[component]) for arrow in arrows)
    reject_unless(sizes[-1] - sizes[-2] > 0.2)
    tips = [(_ARROW_SCALE * x, _ARROW_SCALE * y) for x, y in arrows]
    grid = [
        p
        for p in product(range(-4, 5), range(-3, 4))
        if all(dist(p, t) > 1 for t in tips) and any(p)
    ]
    # The answer lies at least 1.5 units farther along the arrow than any other point.
    projections = {
        point: sumprod(point, arrows[variable]) / hypot(*arrows[variable]) for point in grid
    }
    candidates = [point for point in grid if projections[point] > 2.5]
    reject_unless(candidates)
    answer = rng.choice(candidates)
    others = [point for point in grid if projections[point] < projections[answer] - 1.5]
    distractor = min(others, key=lambda point: dist(point, tips[variable]))
    others.remove(distractor)
    scores = rng.sample([answer, distractor, *rng.sample(others, 4)], 6)
    return {
        "arrows": [[Rational(round(100 * entry), 100) for entry in arrow] for arrow in arrows],
        "scores": scores,
        "component": component + 1,
        "variable": variable + 1,
    }
