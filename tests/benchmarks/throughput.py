"""The benchmarks of `export`, `grade` and small commands."""

from functools import partial
from shutil import rmtree
from statistics import median
from subprocess import CalledProcessError

from srmdrill.generation.registry import list_kind_names, list_topics
from tests.benchmarks.measure import (
    IMPORT_SYMPY,
    SRMDRILL,
    Row,
    build_speedup_row,
    draw_seed,
    format_seconds,
    measure_command,
    measure_in_turn,
)
from tests.benchmarks.workloads import (
    ELASTIC_NET_NUMERIC_PARTS,
    ELASTIC_NET_OPTIONS,
    export_class,
    fill_in_class,
)

ALL_TOPIC_OPTIONS = ("--topic", ",".join(list_topics()))
_MIN_SPEEDUP = 1.65
_MAX_MEGABYTES = 500
_RETIMED_KIND_COUNT = 6


def _time_command(*command):
    return measure_command(*command).seconds


def _time_export(command, count, *options):
    rmtree("paper", ignore_errors=True)
    return _time_command(
        command, "export", "paper", "--count", count, "--seed", draw_seed(), *options
    )


def _time_kind(name, count, startup_seconds):
    """Seconds for each problem. A kind that has fewer than `count` problems exports fewer."""
    try:
        return (_time_export(SRMDRILL, count, "--kind", name) - startup_seconds) / count
    except CalledProcessError as error:
        if "ran out" not in error.stderr or count < 4:
            raise
        return _time_kind(name, count // 4, startup_seconds)


def measure_export(settings):
    def time_commands(count, repeat_count, *options):
        arguments = (count, *ELASTIC_NET_OPTIONS, *options)
        timers = [partial(_time_export, command, *arguments) for command in settings.commands]
        return measure_in_turn(timers, repeat_count)

    count, figure_count = settings.scale_count(5000), settings.scale_count(40)
    seconds = time_commands(count, settings.scale_count(5))
    yield build_speedup_row(f"export {count:,} orthogonal and correlated", seconds, _MIN_SPEEDUP)
    figure_seconds = time_commands(figure_count, 1, "--figures")
    yield build_speedup_row(f"export {figure_count} with `--figures`", figure_seconds, 3)

    yield from _measure_kinds(settings, time_commands(1, 3), count)


def _measure_kinds(settings, startup_seconds, baseline_count):
    """Every kind is timed once. The slowest are timed again, in turn with the baseline."""
    count = 40 if settings.is_quick else 250
    time_kind = partial(_time_kind, startup_seconds=startup_seconds[0])
    by_kind = {name: time_kind(name, count) for name in list_kind_names()}
    work = f"export {count} of each of {len(by_kind)} kinds, for one problem after startup"
    yield Row(work, f"median {median(by_kind.values()) * 1000:.1f} ms", "", "", None)

    def time_baseline():
        seconds = _time_export(settings.baseline, baseline_count, *ELASTIC_NET_OPTIONS)
        return (seconds - startup_seconds[1]) / baseline_count

    slowest = sorted(by_kind, key=by_kind.get, reverse=True)[:_RETIMED_KIND_COUNT]
    timers = [partial(time_kind, name, 2 * count) for name in slowest]
    timers += [time_baseline] if settings.baseline else []
    medians = measure_in_turn(timers, settings.scale_count(3))
    for name, seconds in zip(slowest, medians, strict=False):
        work = f"export {2 * count} `{name}`, likewise"
        yield build_speedup_row(work, [seconds, *medians[len(slowest) :]], 1 / 3)


def _create_answered_class(command, directory, student_count):
    export_class(command, directory, student_count, 20, "--seed", draw_seed(), *ELASTIC_NET_OPTIONS)
    return fill_in_class(command, directory, ELASTIC_NET_NUMERIC_PARTS)


def measure_grade(settings):
    student_count = settings.scale_count(150)
    # The baseline exports, because srmdrill reads every earlier format.
    response_count = _create_answered_class(settings.commands[-1], "graded", student_count)
    timers = [partial(_time_command, c, "grade", "graded", "--json") for c in settings.commands]
    work = f"grade {response_count:,} responses to {student_count * 20:,} problems with `--json`"
    yield build_speedup_row(work, measure_in_turn(timers, settings.scale_count(5)), _MIN_SPEEDUP)


def measure_small_commands(settings):
    _create_answered_class(settings.commands[-1], "small", 1)
    solve = "solve --z 1.4,0.9 --gram 1,0.6;0.6,1 --lambda 0.4 --alpha 0.5".split()
    timers = {
        "solve, 2 predictors": lambda command: _time_command(command, *solve),
        "export 10 problems": lambda command: _time_export(command, 10),
        "grade a sheet of 20": lambda command: _time_command(command, "grade", "small/students"),
    }
    for work, timer in timers.items():
        yield compare_with_sympy(settings, work, timer)


def compare_with_sympy(settings, work, timer):
    """`timer` takes a srmdrill command, and returns seconds."""
    timers = [partial(timer, command) for command in settings.commands]
    timers.append(partial(_time_command, *IMPORT_SYMPY))
    *seconds, sympy_seconds = measure_in_turn(timers, settings.scale_count(3))
    remark = f", {seconds[0] / sympy_seconds:.2f}× importing SymPy"
    return build_speedup_row(work, seconds, 1, remark)


def measure_scaling(settings):
    student_counts, seed, runs = (
        (settings.scale_count(200), settings.scale_count(2000)),
        draw_seed(),
        [],
    )
    for count in student_counts:
        directory = f"class-{count}"
        options = ("--seed", seed, *ALL_TOPIC_OPTIONS)
        exported = export_class(SRMDRILL, directory, count, settings.paper_size, *options)
        fill_in_class(SRMDRILL, directory)
        runs.append(
            (exported, measure_command(SRMDRILL, "grade", directory, "--csv", f"{count}.csv"))
        )
    for name, small, large in zip(("export", "grade"), *runs, strict=True):
        ratio = large.seconds / small.seconds
        yield Row(
            f"{name} {student_counts[1]:,} students × {settings.paper_size} mixed problems",
            f"{format_seconds(large.seconds)}, {ratio:.1f}× the time of {student_counts[0]}; "
            f"{large.megabytes:.0f} MB in the largest process",
            "",
            f"at most 11×, under {_MAX_MEGABYTES} MB",
            ratio <= 11 and large.megabytes < _MAX_MEGABYTES,
        )
