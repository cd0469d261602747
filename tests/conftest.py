import os

if "PYTEST_XDIST_WORKER" in os.environ:  # the workers already fill the cores
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
