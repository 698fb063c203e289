from tests.oracles.shrinkage.brute_force import (
    compute_dot,
    find_kkt_failures,
    find_minimizer,
    read_design,
)


def compute_expected(parameters, claimed):
    gram, z, t, r = read_design(parameters)
    return {
        "threshold": t,
        "residuals": [z[j] - compute_dot(gram[j], parameters["proposal"]) for j in range(len(z))],
        "failing": find_kkt_failures(gram, z, t, r, parameters["proposal"]),
        "minimiser": parameters["proposal"] == find_minimizer(gram, z, t, r),
    }
