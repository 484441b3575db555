"""`qproof solve --gamma 1` against value iteration in Numba and SciPy's HiGHS."""

import json
from functools import partial

import numba
import numpy as np
import scipy.optimize
import scipy.sparse
from files import model_file
from measure import Bench, figure, row, table, within
from models import Integers, Model, Reals, grid, lake, owners, random_costs, rooms

# Each at one million and at ten million transitions.
FAMILIES = [
    (grid(289, 289, goal=True), grid(913, 913, goal=True)),
    (random_costs(50_000), random_costs(500_000)),
    (rooms(8334, 10), rooms(83_334, 10)),
    (rooms(84, 1000), rooms(834, 1000)),
]
LAKES = [
    lake(289, 0.05, 0.8, 0.1),
    lake(289, 0.1, 0.8, 0.1),
    lake(289, 0.1, 1 / 3, 1 / 3),
    lake(287, 0.15, 0.8, 0.1),
]
MODELS = [*(small for small, _ in FAMILIES), *LAKES]
CAP_SECONDS = 10.0


def arrays(model: Model) -> tuple[Reals, scipy.sparse.csr_array]:
    """The mean reward of each pair, and its chances of going on to each state."""
    pair = owners(model.first_outcome)
    chances = (model.probability * ~model.ends, (pair, model.successor))
    moves = scipy.sparse.csr_array(chances, (model.pairs, model.states))
    moves.eliminate_zeros()
    return np.bincount(pair, model.probability * model.reward), moves


def sweep(
    order: Integers,
    first_pair: Integers,
    reward: Reals,
    moves: tuple[Integers, Integers, Reals],
    values: Reals,
) -> None:
    first_move, successor, chance = moves
    for state in order:
        best = -np.inf
        for pair in range(first_pair[state], first_pair[state + 1]):
            total = reward[pair]
            for move in range(first_move[pair], first_move[pair + 1]):
                total += chance[move] * values[successor[move]]
            best = max(best, total)
        values[state] = best


def value_iteration(bench: Bench, model: Model, truth: Reals, error: float) -> float | None:
    """Gauss-Seidel sweeps towards state 0. It is told for free when to stop."""
    reward, moves = arrays(model)
    order = np.arange(model.states)[::-1].copy()
    fixed = (model.first_pair, reward, (moves.indptr, moves.indices, moves.data))
    values = np.zeros(model.states)
    compiled = numba.njit(sweep)
    compiled(order[:0], *fixed, values)
    seconds = 0.0
    while np.abs(values - truth).max() > error:
        seconds += bench.once(lambda: compiled(order, *fixed, values))
        if seconds > CAP_SECONDS:
            return None
    return seconds


def highs(bench: Bench, model: Model) -> float:
    """The least values that satisfy every pair's inequality, at HiGHS's own accuracy."""
    reward, moves = arrays(model)
    state = owners(model.first_pair)
    own = scipy.sparse.csr_array((np.ones(model.pairs), (np.arange(model.pairs), state)))
    bounds = (0 if reward.min() >= 0 else None, None)
    start = bench.clock()
    result = scipy.optimize.linprog(np.ones(model.states), moves - own, -reward, bounds=bounds)
    return bench.clock() - start if result.success else np.inf


def capped(seconds: float | None) -> str:
    if seconds is None:
        return f"over {CAP_SECONDS:.0f}"
    return "failed" if seconds == np.inf else figure(seconds)


def peers(bench: Bench) -> None:
    columns = ("Error bound", "qproof (s)", "Value iteration (s)", "HiGHS (s)", "Ratio")
    table("Solving a million transitions without a discount", "Model", *columns)
    for source in MODELS:
        if not bench.wants(source.title):
            continue
        model = source.build()
        runs = bench.qproof_runs("solve", model_file(source), "--gamma", 1)
        answer = min((json.loads(run.output) for run in runs), key=lambda a: a["seconds"])
        truth = np.array([answer["states"][str(s)]["value"] for s in range(model.states)])
        error = max(1e-8, 2 * answer["error_bound"])
        theirs = [
            value_iteration(bench, model, truth, error),
            within(CAP_SECONDS, partial(highs, bench, model)),
        ]
        best = min(CAP_SECONDS, *(seconds or CAP_SECONDS for seconds in theirs))
        ratio = f"{'over ' if best == CAP_SECONDS else ''}{best / answer['seconds']:.1f}"
        ours = (f"{answer['error_bound']:.1e}", figure(answer["seconds"]))
        row(source.title, *ours, *map(capped, theirs), ratio)


def scaling(bench: Bench) -> None:
    columns = ("Solving (s)", "Command (s)", "Peak (MB)", "Growth")
    table("Ten times the size, without a discount", "Model", *columns)
    for small, large in FAMILIES:
        if not bench.wants(small.title):
            continue
        first = bench.qproof("solve", model_file(small), "--gamma", 1)
        second = bench.qproof("solve", model_file(large), "--gamma", 1)
        growth = f"{second.seconds / first.seconds:.1f}"
        for source, run, factor in [(small, first, ""), (large, second, growth)]:
            solving = json.loads(run.output)["seconds"]
            figures = (solving, run.seconds, run.megabytes)
            row(source.title, *map(figure, figures), factor)
