from tests.oracles.glm.models import compute_predictor_parts


def compute_expected(parameters, claimed):
    return compute_predictor_parts(parameters, "mean")
