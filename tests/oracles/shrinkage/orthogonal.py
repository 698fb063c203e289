from tests.oracles.shrinkage.brute_force import compute_basic_parts


def compute_expected(parameters, claimed):
    return compute_basic_parts(parameters)
