from tests.oracles.shrinkage.brute_force import (
    compute_basic_parts,
    compute_dot,
    find_minimizer,
    read_design,
)


def compute_expected(parameters, claimed):
    gram, z, t, r = read_design(parameters)
    k = int(parameters.get("test", len(z))) - 1
    candidate = find_minimizer(gram, z, t, r, [j for j in range(len(z)) if j != k])
    parts = compute_basic_parts(parameters)
    return parts | {
        "candidate": candidate[:k] + candidate[k + 1 :],
        "residual": z[k] - compute_dot(gram[k], candidate),
        "zero": not parts["beta"][k],
    }
