import numpy as np
from statsmodels.genmod.generalized_linear_model import GLM

from tests.oracles.glm.models import FAMILIES, convert_array


def compute_expected(parameters, claimed):
    if "pearson" in parameters:
        dispersion = parameters["pearson"] / (parameters["n"] - (parameters["k"] + 1))
        se = np.sqrt(float(dispersion * parameters["se"] ** 2))
        return {
            "dispersion": dispersion,
            "adjusted_se": se,
            "t": float(parameters["estimate"]) / se,
        }
    # Refitting the sampled factor model also checks that its fitted values are the estimates.
    fitted = convert_array(parameters["fitted"])
    design = (fitted[:, None] == np.unique(fitted)).astype(float)
    design[:, 0] = 1
    model = GLM(convert_array(parameters["y"]), design, FAMILIES[parameters["family"]])
    result = model.fit(scale="X2", tol=1e-12, tol_criterion="params")
    se = float(parameters.get("se", 0))
    assert not se or np.isclose(se, result.bse[1] / np.sqrt(result.scale), rtol=0.005)
    return {
        "pearson": float(result.pearson_chi2),
        "dispersion": float(result.scale),
        "adjusted_se": np.sqrt(result.scale * se**2),
    }
