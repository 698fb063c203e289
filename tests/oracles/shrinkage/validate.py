def compute_expected(parameters, claimed):
    means = [sum(row) / len(row) for row in parameters["errors"]]
    best = means.index(min(means))
    parts = {
        "means": means,
        "pair": parameters["candidates"][best],
        "lambda": parameters["candidates"][best][0],
    }
    if "se" not in parameters:
        return parts
    limit = means[best] + parameters["se"][best]
    simplest = max(c[0] for c, m in zip(parameters["candidates"], means, strict=True) if m <= limit)
    return parts | {"minimum": parts["lambda"], "limit": limit, "lambda": simplest}
