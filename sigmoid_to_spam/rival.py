"""scikit-learn's model with the course's penalty, under whichever name its version uses."""

import numpy as np
from sklearn.linear_model import LogisticRegression


def scikit_learn(l2: float, rows: int) -> LogisticRegression:
    """An unfitted model that minimises `penalised_loss` on this many rows, to many digits."""
    model = LogisticRegression(tol=1e-10, max_iter=10_000)
    if "alpha" in model.get_params():
        return model.set_params(alpha=l2 * rows)
    return model.set_params(C=1 / (l2 * rows) if l2 else np.inf)
