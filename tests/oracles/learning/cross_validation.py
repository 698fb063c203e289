import numpy as np
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import PredefinedSplit, cross_val_predict


def refit_model(parameters):
    y = np.array(parameters["y"], dtype=float)
    x = np.array(parameters.get("x", y), dtype=float).reshape(-1, 1)
    model = LinearRegression() if "x" in parameters else DummyRegressor()
    splits = PredefinedSplit(list(map(int, parameters.get("folds", range(len(y))))))
    predictions = cross_val_predict(model, x, y, cv=splits)
    error = np.mean([mean_squared_error(y[fold], predictions[fold]) for _, fold in splits.split()])
    return {"predictions": predictions.tolist(), "cv": error, "loocv": error}


def compute_expected(parameters, claimed):
    match parameters:
        case {"residuals": residuals, "leverages": leverages}:
            # With an observation's response replaced by its held-out prediction, the fit passes
            # through it. Its held-out error d therefore solves d = e + h d.
            system = np.eye(len(residuals)) - np.diag(np.array(leverages, dtype=float))
            errors = np.linalg.solve(system, np.array(residuals, dtype=float))
            return {"press": errors @ errors, "loocv": np.mean(errors**2)}
        case {"fold_sse": sums, "fold_sizes": sizes}:
            errors = np.array(sums, dtype=float) / np.array(sizes, dtype=float)
            return {"fold_mse": errors.tolist(), "cv": errors.mean()}
    return refit_model(parameters)
