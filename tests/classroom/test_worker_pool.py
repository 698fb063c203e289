"""These run in new processes, because a test process has threads and so does not fork."""

import subprocess
import sys

import pytest

from tests.support import read_directory, write_file

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")

EXPORT = """
from srmdrill.classroom.export import parallel_rendering
from srmdrill.cli import main
parallel_rendering._MAX_SEQUENTIAL_COUNT = parallel_rendering._BATCH_SIZE = 5
main()
"""
TASKS = """
from srmdrill.classroom.worker_pool import map_in_workers
parent_id = os.getpid()
def square(number):
    return os._exit(1) if number == 5 and os.getpid() != parent_id else number**2
print(*set(map_in_workers(lambda _: os.getpid() != parent_id, range(4), 1, 2)))
print(*map_in_workers(square, range(8), 2, 2))
"""


def run_script(script, core_count, *arguments):
    source = f"import os\nos.process_cpu_count = lambda: {core_count}\n{script}"
    command = [sys.executable, "-c", source, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=60)


def test_export_is_identical_for_every_core_count():
    for core_count in (1, 3):
        options = "--kind orthogonal,correlated --count 22 --seed 1 --figures".split()
        run_script(EXPORT, core_count, "export", f"cores-{core_count}", *options)
    files = read_directory("cores-1")
    assert files == read_directory("cores-3")
    figure_names = [name for name in files if name.startswith("solution-figures/")]
    assert len(figure_names) >= 22
    assert all(f"({name})".encode() in files["solutions.md"] for name in figure_names)


def test_class_export_is_identical_for_every_core_count():
    write_file("roster.txt", "Ada\nBo\nCy\nDi")
    for core_count in (1, 3):
        options = "--roster roster.txt --count 25 --seed 1".split()
        run_script(EXPORT, core_count, "export", f"cores-{core_count}", *options)
    files = read_directory("cores-1")
    assert files == read_directory("cores-3")
    assert "students/Di/worksheet.md" in files


def test_results_keep_their_order_and_a_killed_task_is_repeated():
    result = run_script(TASKS, 2)
    assert (result.stdout, result.stderr) == ("True\n0 1 4 9 16 25 36 49\n", "")
