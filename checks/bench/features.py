"""Each subcommand on a small model and on large ones, as a command and in the lab."""

from pathlib import Path

import numpy as np
from files import model_file
from measure import ROOT, Bench, figure, row, table
from models import FROZEN_LAKE, Source, lake, owners, random_costs

NODE = ROOT / "build/env/bin/node"
ENGINE = ROOT / "build/wasm/bin/qproof.js"
LAB_BYTES = 5e6
IN_THE_LAB = ("solve", "audit", "learn")
LOG_ROWS = 1_000_000

SOURCES = [FROZEN_LAKE, lake(100, 0.05, 0.8, 0.1), random_costs(6000), random_costs(50_000)]
SOUND = "--start 0 --step 1/n^0.7 --explore 0.3"
FEATURES = {
    "`solve`": "solve --gamma 0.99",
    "`solve --gamma 1`": "solve --gamma 1",
    "`audit`, guaranteed": f"audit --gamma 0.99 {SOUND}",
    "`audit --gamma 1`": f"audit --gamma 1 {SOUND}",
    "`audit`, with remedies": "audit --gamma 0.99 --start 0 --step 0.1 --softmax 0.99^k "
    "--rule sarsa --horizon 100 --truncation terminal",
    "`learn`": f"learn --gamma 0.99 {SOUND}",
    "`learn --gamma 1`": f"learn --gamma 1 {SOUND}",
    "`tune --updates 1e5`": "tune --gamma 0.99 --start 0 --updates 1e5",
    "`diagnose`, a million rows": "diagnose --gamma 0.99 --log",
    "`check --model`": "check --gamma 0.99 --model",
}


def log_file(source: Source) -> Path:
    """A log of plays drawn uniformly, each as an episode of its own."""
    path = model_file(source).with_suffix(".log")
    if not path.exists():
        model = source.build()
        rng = np.random.default_rng(0)
        shares = model.probability / model.probability.sum()
        drawn = rng.choice(len(shares), LOG_ROWS, p=shares)
        pair = owners(model.first_outcome)[drawn]
        state = owners(model.first_pair)[pair]
        action = pair - model.first_pair[state]
        columns = (state, action, model.reward[drawn], model.successor[drawn], model.ends[drawn])
        header = "state,action,reward,next_state,terminated"
        np.savetxt(path, np.column_stack(columns), "%.10g", ",", header=header, comments="")
    return path


def timed(bench: Bench, source: Source, line: str) -> str:
    subcommand, *options = line.split()
    path = model_file(source)
    if subcommand == "check":
        if path.stat().st_size > 16e6:
            return "refused"
        return figure(bench.qproof(subcommand, *options, path).seconds)
    if subcommand == "diagnose":
        options += [str(log_file(source)), "--step", "1/n^0.7"]
    cell = figure(bench.qproof(subcommand, path, *options).seconds)
    if subcommand in IN_THE_LAB and path.stat().st_size <= LAB_BYTES:
        command = (NODE, Path(__file__).with_name("lab.cjs"), ENGINE, subcommand, path, *options)
        seconds = min(float(bench.process(*command).output) for _ in range(bench.repeats))
        cell += f" ({figure(seconds)})"
    return cell


def features(bench: Bench) -> None:
    table("Each subcommand, in seconds", "Task", *(source.title for source in SOURCES))
    for title, line in FEATURES.items():
        if bench.wants(title):
            row(title, *(timed(bench, source, line) for source in SOURCES))
