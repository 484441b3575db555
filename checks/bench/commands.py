"""The commands that have no peer: audit, steps, check, and solve where others are slow."""

import json
import sys

from files import WRITERS, model_file
from measure import Bench, figure, row, table
from models import FROZEN_LAKE, random_sparse, tandem, walk

AUDIT = ("--gamma", 0.9, "--step", "1/n^0.8", "--explore", 0.1, "--start", 0)
SIZES = {
    "1 thousand": random_sparse(50, 4, 5),
    "1 million": random_sparse(50_000, 4, 5),
    "10 million": random_sparse(500_000, 4, 5),
}
# For scale: these only parse the file, and build no model.
PARSERS = {
    "csv": ("`numpy.loadtxt`", "import numpy; numpy.loadtxt(f, delimiter=',', skiprows=1)"),
    "json": ("`json.load`", "import json; json.load(open(f))"),
}


def audit(bench: Bench) -> None:
    columns = ("File (MB)", "Time (s)", "Peak (MB)", "Parsing alone in Python")
    table("Reading and auditing", "Transitions", "Format", *columns)
    for size, source in SIZES.items():
        for suffix in WRITERS:
            if not bench.wants(f"{size} {suffix}"):
                continue
            path = model_file(source, suffix)
            run = bench.qproof("audit", path, *AUDIT)
            peer = ""
            if size == "1 million" and suffix in PARSERS:
                name, code = PARSERS[suffix]
                script = f"import sys; f = sys.argv[1]; {code}; print('parsed')"
                parsed = bench.process(sys.executable, "-c", script, path)
                peer = f"{name}: {figure(parsed.seconds)} s, {figure(parsed.megabytes)} MB"
            row(
                *(size, suffix.upper(), figure(path.stat().st_size / 1e6)),
                *(figure(run.seconds), figure(run.megabytes), peer),
            )


def slow_models(bench: Bench) -> None:
    columns = ("Solving (s)", "Command (s)", "Peak (MB)", "Error bound")
    table("Solving models that mix slowly", "Model", "Discount", *columns)
    cases = [(walk(100_000), 0.9999), (walk(100_000), 1), (tandem(447), 0.999)]
    for source, gamma in cases:
        if bench.wants(source.title):
            run = bench.qproof("solve", model_file(source), "--gamma", gamma)
            answer = json.loads(run.output)
            figures = (answer["seconds"], run.seconds, run.megabytes)
            row(source.title, gamma, *map(figure, figures), f"{answer['error_bound']:.1e}")


def others(bench: Bench) -> None:
    lake = (model_file(FROZEN_LAKE), "--gamma", 0.99)
    terms = " + ".join(f"{j}/(n+{j})^0.{j + 50}" for j in range(1, 41))
    commands: dict[str, tuple[object, ...]] = {
        "`steps 1/n^0.8`": ("steps", "1/n^0.8"),
        "`steps` on a sum of 40 powers": ("steps", terms),
        "`solve` on FrozenLake 8 x 8": ("solve", *lake),
        "`solve --exact` on FrozenLake 8 x 8": ("solve", *lake, "--exact"),
        "`check bellman-contraction`": ("check", "bellman-contraction"),
        "`check`, the whole book": ("check",),
    }
    table("The other commands", "Command", "Time (s)", "Peak (MB)")
    for title, arguments in commands.items():
        if bench.wants(title):
            run = bench.qproof(*arguments)
            row(title, figure(run.seconds), figure(run.megabytes))
