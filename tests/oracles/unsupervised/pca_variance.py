import numpy as np
from sklearn.decomposition import PCA


def fit_components(covariance, is_standardized=False):
    """Fits a data set whose sample covariance matrix is `covariance`."""
    size = len(covariance)
    basis = np.vstack([np.eye(size), -np.eye(size)]) * np.sqrt(size - 0.5)
    data = basis @ np.linalg.cholesky(np.array(covariance, float)).T
    return PCA().fit(data / data.std(axis=0, ddof=1) if is_standardized else data)


def list_variances(parameters, claimed):
    match parameters:
        case {"sd": sd}:
            return [s**2 for s in sd]
        case {"other_sd": sd, "component": component}:
            variances = [s**2 for s in sd]
            variances.insert(int(component) - 1, claimed["variance"])
            assert sum(variances) == len(variances)
            return variances
        case {"first_sd": first_sd, "cumulative": cumulative}:
            return np.diff([0, *cumulative]) * first_sd**2 / cumulative[0]
    return parameters["variances"]


def compute_expected(parameters, claimed):
    if "covariance" in parameters:
        fit = fit_components(parameters["covariance"], parameters.get("standardize"))
        return {
            "variance": fit.explained_variance_[0],
            "proportion": fit.explained_variance_ratio_[0],
            "loadings": list(fit.components_[0]),
        }
    # The fit sorts the components, so a sample whose variances are out of order fails.
    fit = fit_components(np.diag(list_variances(parameters, claimed)))
    variances, ratios = fit.explained_variance_, fit.explained_variance_ratio_
    index = int(parameters.get("component", 1)) - 1
    return {
        "total": variances.sum(),
        "pve": list(ratios),
        "variance": variances[index],
        "sd": np.sqrt(variances[index]),
        "proportion": ratios[index],
        "cumulative": ratios[: int(parameters.get("leading_count", 1))].sum(),
        "count": int(np.searchsorted(ratios.cumsum(), float(parameters.get("threshold", 0)))) + 1,
    }
