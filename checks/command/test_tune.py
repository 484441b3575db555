"""qproof tune, as a user runs it."""

import csv
import json
import os
import pty
import signal
import subprocess
from pathlib import Path

import pytest

MODELS = Path(__file__).parents[2] / "code/examples/models"
LAKE = [MODELS / "frozen_lake.json", "--gamma=0.9", "--start=0", "--horizon=100"]
MACHINE = [MODELS / "machine.csv", "--gamma=0.8", "--start=good"]


def schedules(candidate):
    return [f"--step={candidate['step']}", f"--explore={candidate['explore']}"]


@pytest.mark.parametrize("rules", [[], ["--ties=first"], ["--rule=sarsa"], ["--minimize"]])
def test_audit_and_learn_confirm_each_candidate(qproof, rules):
    size = ["--updates=2000", "--runs=9", "--seed=4", "--initial=1"]
    report = qproof.json("tune", *MACHINE, *rules, *size)
    assert report["best"] == report["candidates"][0]
    assert "yours" not in report
    for candidate in report["candidates"]:
        setup = [*MACHINE, *rules, *schedules(candidate)]
        assert qproof.json("audit", *setup)["theorem"] == candidate["theorem"]
        learnt = qproof.json("learn", *setup, *size)
        assert learnt["optimal_value"] == report["optimal_value"]
        assert learnt["checkpoints"][-1]["policy_value"]["mean"] == candidate["policy_value"]
        assert learnt["checkpoints"][-1]["error"]["mean"] == candidate["error"]


def test_the_result_does_not_depend_on_the_threads(qproof):
    one, two = (qproof.json("tune", *LAKE, "--updates=2000", f"--threads={n}") for n in (1, 2))
    assert one == two
    values = [candidate["policy_value"] for candidate in one["candidates"]]
    assert values == sorted(values, reverse=True)


@pytest.mark.parametrize("updates", [300, 20_000])
def test_a_deterministic_model_wants_a_step_of_one(qproof, tmp_path, updates):
    rows = [f"{s},{a},{max(s + a, 0)},1,-1,{int(s + a == 8)}" for s in range(8) for a in (-1, 1)]
    header = "state,action,next_state,probability,reward,terminal"
    (tmp_path / "line.csv").write_text("\n".join([header, *rows]))
    best = qproof.json("tune", "line.csv", "--gamma=1", "--start=0", f"--updates={updates}")["best"]
    assert (best["step"], best["theorem"]) == ("1", "deterministic-models")
    assert best["policy_value"] == pytest.approx(-8)


def test_your_schedules_are_measured_but_not_advised_without_a_guarantee(qproof):
    yours = ["--step=0.1", "--explore=0", "--ties=first"]
    report = qproof.json("tune", *LAKE, "--updates=2e4", *yours)
    assert (report["yours"]["theorem"], report["yours"]["policy_value"]) == (None, 0)
    assert report["yours"] not in report["candidates"]
    assert report["best"]["policy_value"] > 0.8 * report["optimal_value"]


def test_your_step_size_may_turn_negative_after_the_run(qproof):
    setup = [*MACHINE, "--updates=500", "--step=1-t/1000", "--explore=0.2"]
    yours = qproof.json("tune", *setup)["yours"]
    learnt = qproof.json("learn", *setup)["checkpoints"][-1]
    assert (yours["theorem"], yours["error"]) == (None, learnt["error"]["mean"])


def test_a_huge_penalty_does_not_blur_the_ranking(qproof):
    table = json.loads(LAKE[0].read_text())
    table["0"]["4"] = [[1, 5, -1e15, True]]
    (qproof.folder / "m.json").write_text(json.dumps(table))
    report = qproof.json("tune", "m.json", *LAKE[1:], "--updates=5000")
    values = [candidate["policy_value"] for candidate in report["candidates"]]
    assert values == sorted(values, reverse=True)
    assert values[0] > 0.7 * report["optimal_value"]


def test_your_guaranteed_schedules_are_ranked_once(qproof):
    def ranked(candidate):
        report = qproof.json("tune", *MACHINE, "--updates=500", *schedules(candidate))
        assert report["candidates"].count(report["yours"]) == 1
        return report["candidates"]

    candidates = ranked({"step": "1/n^0.65", "explore": "0.4"})
    assert len(candidates) == 6
    assert len(ranked(next(c for c in candidates if c["explore"] != "0.4"))) == 5


def test_nothing_is_advised_if_nothing_is_guaranteed(qproof):
    arguments = ["tune", *LAKE, "--updates=100", "--truncation=terminal"]
    report = qproof.json(*arguments, "--step=0.1", "--softmax=1", status=1)
    assert (report["best"], report["candidates"], report["raced"]) == (None, [], 0)
    assert report["yours"]["softmax"] == "1"
    text = qproof(*arguments, status=1).stdout
    assert text.startswith("Not guaranteed")
    assert "truncation-bias" in text


@pytest.mark.parametrize(
    ("options", "says"),
    [
        (["--step=0.1"], "both"),
        (["--softmax=1"], "both"),
        (["--step=-1", "--explore=1"], "negative"),
        (["--runs=1e9"], "runs"),
    ],
)
def test_bad_input_is_refused_before_the_race(qproof, options, says):
    assert says in qproof.refuses("tune", *LAKE, "--updates=1e15", *options)


def test_the_csv_file_holds_the_candidates(qproof, tmp_path):
    report = qproof.json("tune", *LAKE, "--updates=2000", "--csv=out.csv")
    with (tmp_path / "out.csv").open() as file:
        rows = [(row["explore"], float(row["error"])) for row in csv.DictReader(file)]
    assert rows == [(c["explore"], c["error"]) for c in report["candidates"]]


def test_progress_is_shown_and_ctrl_c_stops_the_race(qproof):
    terminal, its_other_end = pty.openpty()
    command = [qproof.path, "tune", *MACHINE, "--updates=1e15", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=its_other_end) as process:
        os.close(its_other_end)
        try:
            # The first bars may come before any update, when Ctrl-C still ends the command.
            shown = b""
            while shown.count(b"%") < 8:
                shown += os.read(terminal, 1000)
            process.send_signal(signal.SIGINT)
            report = json.loads(process.communicate(timeout=60)[0])
        finally:
            process.kill()
            os.close(terminal)
    assert (process.returncode, report["interrupted"], report["best"]) == (130, True, None)


def test_a_budget_too_small_for_any_policy_to_end_is_said(qproof):
    rows = (f"{s},wait,{s},1,-1\n{s},go,{s + 1},1,-2\n" for s in range(9))
    header = "state,action,next_state,probability,reward\n"
    (qproof.folder / "row.csv").write_text(header + "".join(rows))
    done = qproof("tune", "row.csv", "--gamma", 1, "--start", 0, "--updates", 1, "--ties", "first")
    assert "Try more --updates" in done.stderr
