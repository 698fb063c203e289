from tests.oracles.shrinkage.brute_force import (
    compute_basic_parts,
    compute_dot,
    find_minimizer,
    read_design,
)


def compute_expected(parameters, claimed):
    gram, z, t, r = read_design(parameters)
    beta, parts = list(parameters["start"]), compute_basic_parts(parameters)
    for name in ["sweep1", "beta"][-int(parameters["sweeps"]) :]:
        for j in range(len(z)):
            beta[j] = 0
            beta[j] = find_minimizer([[gram[j][j]]], [z[j] - compute_dot(gram[j], beta)], t, r)[0]
        parts[name] = list(beta)
    return parts | {"converged": beta == parts["plain"]}
