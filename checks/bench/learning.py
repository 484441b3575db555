"""`qproof learn` against a plain Numba loop, and against itself on two threads."""

# Every schedule takes all three counts.
# ruff: noqa: ARG005

import json
import math
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import geometric_mean

import plain_loop
from files import model_file
from measure import Bench, figure, row, table
from models import CLIFF, FROZEN_LAKE, TAXI, Source, grid, lake, random_sparse, tandem

# Each schedule as qproof reads it, and as Numba does.
SCHEDULES: dict[str, plain_loop.Schedule] = {
    "0.3": lambda n, t, k: 0.3,
    "0.1": lambda n, t, k: 0.1,
    "1/n^0.7": lambda n, t, k: 1 / math.pow(n, 0.7),
    "1/t^0.6": lambda n, t, k: 1 / math.pow(t, 0.6),
    "1/sqrt(n)": lambda n, t, k: 1 / math.sqrt(n),
    "300/(300+k)": lambda n, t, k: 300 / (300 + k),
    "max(0.05,0.999^k)": lambda n, t, k: max(0.05, math.pow(0.999, k)),
    "1/(n^0.6*t^0.1)": lambda n, t, k: 1 / (math.pow(n, 0.6) * math.pow(t, 0.1)),
    "1/(n+k)^0.7": lambda n, t, k: 1 / math.pow(n + k, 0.7),
}


def with_weighted_start(source: Source) -> Path:
    """A file in which start number j has a chance in proportion to j."""
    table_file = model_file(source, "json")
    states = source.build().start.tolist()
    total = math.comb(len(states) + 1, 2)
    start = json.dumps({state: j / total for j, state in enumerate(states, 1)})
    path = table_file.with_suffix(".weighted.json")
    path.write_text(f'{{"P": {table_file.read_text()}, "start": {start}}}')
    return path


@dataclass(frozen=True)
class Case:
    source: Source
    gamma: float = 0.95
    step: str = "1/n^0.7"
    explore: str = "0.3"
    horizon: int = 0
    runs: int = 32
    updates: int = 5_000_000
    softmax: bool = False
    sarsa: bool = False
    # These two are for qproof alone.
    weighted: bool = False
    options: tuple[str, ...] = ()

    def arguments(self) -> list[object]:
        start = ",".join(map(str, self.source.build().start))
        model: list[object] = [model_file(self.source), "--start", start]
        if self.weighted:
            model = [with_weighted_start(self.source)]
        return [
            *("learn", *model, "--gamma", self.gamma),
            *("--step", self.step, "--softmax" if self.softmax else "--explore", self.explore),
            *("--rule", "sarsa" if self.sarsa else "q-learning", *self.options),
            *("--runs", self.runs, "--updates", self.updates),
            *(("--horizon", self.horizon) if self.horizon else ()),
        ]


SMALL = random_sparse(100, 4, 5)
LARGE = random_sparse(10_000, 8, 5)
TUNED = [
    FROZEN_LAKE,
    TAXI,
    CLIFF,
    grid(30, 50, goal=True),
    grid(100, 100, goal=False),
    random_sparse(20, 2, 20),
    SMALL,
    random_sparse(137, 5, 3),
    random_sparse(9000, 7, 6),
    LARGE,
    random_sparse(1000, 12, 3, fewest=1),
    random_sparse(300, 40, 4, fewest=2),
]
OTHERS = [
    lake(40, 0.05, 0.8, 0.1),
    tandem(60),
    grid(12, 20, goal=True),
    random_sparse(3000, 6, 8),
    random_sparse(2000, 20, 4),
    random_sparse(50_000, 4, 3),
]
LAKE = Case(FROZEN_LAKE)
SETUPS = {
    "constant step 0.1": replace(LAKE, step="0.1"),
    "step `1/t^0.6`": replace(LAKE, step="1/t^0.6"),
    "step `300/(300+k)`, exploration `max(0.05,0.999^k)`, horizon 100": replace(
        LAKE, step="300/(300+k)", explore="max(0.05,0.999^k)", horizon=100
    ),
    "exploration `1/sqrt(n)`": replace(LAKE, explore="1/sqrt(n)"),
    "step `1/(n^0.6*t^0.1)`": replace(LAKE, step="1/(n^0.6*t^0.1)"),
    "step `1/(n+k)^0.7`": replace(LAKE, step="1/(n+k)^0.7"),
    "first-index ties, horizon 100 taken as terminal": replace(
        LAKE, horizon=100, options=("--ties=first", "--truncation=terminal")
    ),
    "discount 1 on rainy Taxi": Case(TAXI, gamma=1),
    "weighted starts on rainy Taxi": Case(TAXI, weighted=True),
    "SARSA": replace(LAKE, sarsa=True),
    "softmax": replace(LAKE, softmax=True),
    "SARSA on rainy Taxi": Case(TAXI, sarsa=True),
    "softmax on rainy Taxi": Case(TAXI, softmax=True),
    "4 runs": replace(LAKE, runs=4, updates=25_000_000),
    "1 run": replace(LAKE, runs=1, updates=30_000_000),
}


def compare(bench: Bench, title: str, case: Case) -> float:
    """Prints millions of updates a second on one thread, and returns their ratio."""
    peer = plain_loop.compiled(
        case.source.build(),
        case.gamma,
        (SCHEDULES[case.step], SCHEDULES[case.explore]),
        case.horizon,
        plain_loop.softmax if case.softmax else plain_loop.epsilon_greedy,
        case.sarsa,
    )
    theirs = case.updates / bench.seconds(lambda: peer(case.updates))
    ours = case.runs * case.updates / bench.qproof(*case.arguments(), "--threads", 1).seconds
    row(title, figure(ours / 1e6), figure(theirs / 1e6), f"{ours / theirs:.1f}")
    return ours / theirs


def compare_all(bench: Bench, heading: str, column: str, cases: dict[str, Case]) -> None:
    table(heading, column, "qproof (million/s)", "Numba (million/s)", "Ratio")
    ratios = [compare(bench, *item) for item in cases.items() if bench.wants(item[0])]
    if ratios:
        row("**Geometric mean**", "", "", f"**{geometric_mean(ratios):.1f}**")


def models(bench: Bench) -> None:
    for heading, sources in [("the models it was tuned on", TUNED), ("other models", OTHERS)]:
        cases = {source.title: Case(source) for source in sources}
        compare_all(bench, f"Learning: {heading}", "Model", cases)


def setups(bench: Bench) -> None:
    compare_all(bench, "Learning: other setups on FrozenLake", "Change", SETUPS)


def threads(bench: Bench) -> None:
    table("Learning: two threads", "Model", "One (s)", "Two (s)", "Ratio")
    for source in (FROZEN_LAKE, TAXI, SMALL, LARGE):
        if bench.wants(source.title):
            arguments = Case(source, updates=10_000_000).arguments()
            one, two = (bench.qproof(*arguments, "--threads", n) for n in (1, 2))
            if json.loads(one.output)["checkpoints"] != json.loads(two.output)["checkpoints"]:
                raise AssertionError(f"the threads changed the result on {source.title}")
            ratio = one.seconds / two.seconds
            row(source.title, figure(one.seconds), figure(two.seconds), f"{ratio:.2f}")


def memory(bench: Bench) -> None:
    table("Learning: memory on rainy Taxi", "Runs", "Updates", "Time (s)", "Peak (MB)")
    for runs, updates in [(32, 10**3), (32, 10**7), (1000, 10**3), (10_000, 10**3)]:
        case = Case(TAXI, runs=runs, updates=updates)
        run = bench.qproof(*case.arguments(), "--threads", 2)
        row(f"{runs:,}", f"{updates:,}", figure(run.seconds), figure(run.megabytes))
