import gc
import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# Each core already has a test process, with which NumPy's own threads would compete.
os.environ["OPENBLAS_NUM_THREADS"] = "1"


def pytest_collection_finish():
    """Otherwise the garbage collector traverses every imported library again and again."""
    gc.set_threshold(50_000, 20, 100)


@pytest.fixture(autouse=True)
def isolate_environment(tmp_path, monkeypatch):
    """No test sees real progress, or writes outside its own directory."""
    monkeypatch.setenv("SRMDRILL_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("PYTHONWARNINGS", "error")
    monkeypatch.chdir(tmp_path)
