"""qproof diagnose, on the logs and tables of Python learners."""

import itertools
import json
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from learners import Learner, Run, environment, export

ROOT = Path(__file__).parents[2]
LAKE, CLIFF, TAXI = "FrozenLake-v1", "CliffWalking-v1", "Taxi-v3"
HEADER = "state,action,reward,next_state,terminated,truncated,alpha,q\n"

# A short run does leave pairs out, and saying so accuses no program.
SHORT = {"unvisited-pairs"}
BUGS = {
    "truncation-as-terminal": {"stops_at_time_limit": True},
    "bootstraps-past-terminal": {"bootstraps_at_end": True, "initial": 1},
    "wrong-discount": {"gamma": 0.85},
    "on-policy-target": {"on_policy": True},
    "samples-differ-from-model": {"slippery": False},
    "steps-stall": {"step": lambda n, _t, _k: 0.9 / n**2},
    "steps-do-not-decay": {"step": lambda _n, _t, _k: 0.1},
}
FORMATS = {
    "full": str,
    "4 decimals": lambda x: round(float(x), 4),
    "2 decimals": lambda x: f"{x:.2f}",
    "3 digits": lambda x: f"{x:.3g}",
    "savetxt": lambda x: f"{x:.18e}",
}


@pytest.fixture
def diagnose(qproof):
    """The JSON for a learner or a run, with its findings by name."""

    def run(learner, *options, model=True, name=LAKE, **writing):
        if isinstance(learner, Learner):
            name, learner = learner.name, learner.run()
        learner.write(qproof.folder / "log.csv", **writing)
        if model:
            export(name, qproof.folder / "m.json")
        arguments = ["m.json"] * model + ["--gamma", "0.9", "--log", "log.csv", *options]
        done = subprocess.run(
            [qproof.path, "diagnose", *map(str, arguments), "--json"],
            cwd=qproof.folder,
            capture_output=True,
            check=False,
        )
        assert done.stdout, done.stderr
        found = json.loads(done.stdout)
        assert done.returncode == bool(found["findings"])
        return found | {"findings": {finding["name"]: finding for finding in found["findings"]}}

    return run


def names(found):
    return set(found["findings"]) - SHORT


@pytest.mark.parametrize("seed", range(60))
def test_a_correct_program_is_not_accused(diagnose, seed):
    rng = np.random.default_rng(seed)

    def any_of(*choices):
        return choices[rng.integers(len(choices))]

    step, text = any_of(
        (lambda n, _t, _k: n**-0.6, "1/n^0.6"),
        (lambda n, _t, _k: 1 / n, "1/n"),
        (lambda _n, t, _k: 100 / (100 + t), "100/(100+t)"),
        (lambda _n, _t, k: k**-0.5, "1/k^0.5"),
    )
    learner = Learner(
        name=any_of(LAKE, CLIFF, TAXI),
        updates=8000,
        horizon=any_of(20, 50, 10**9),
        epsilon=0.9,
        step=step,
        initial=any_of(0, 0, 2.5, -1, None),
        ties=any_of("random", "first", "last"),
        dtype=any_of(np.float64, np.float32),
        masked=any_of(False, True),
        seed=seed,
    )
    options = any_of([], ["--step", text])
    if learner.initial is not None:
        options += any_of([], [f"--initial={learner.initial}"])
    found = diagnose(
        learner,
        *options,
        model=any_of(False, True),
        without=any_of((), (), ["alpha"], ["q"], ["truncated"], ["truncated", "alpha"]),
        number=any_of(*FORMATS.values()),
    )
    unrewarded = not any(row[2] for row in learner.run().rows) if names(found) else False
    assert names(found) == ({"no-reward-seen"} if unrewarded else set())


@pytest.mark.parametrize("without", [[], ["q"], ["alpha"]])
@pytest.mark.parametrize("updates", [300, 8000])
def test_a_log_with_one_decimal_accuses_no_one(diagnose, updates, without):
    learner = Learner(updates=updates, step=lambda n, _t, _k: 1 / n, initial=0.3)
    found = diagnose(learner, "--initial=0.3", without=without, number=lambda x: round(x, 1))
    assert names(found) <= {"no-reward-seen"}


def test_a_long_correct_run_has_no_finding(qproof):
    Learner(updates=40_000, horizon=100, ties="first").run().write(qproof.folder / "log.csv")
    export(LAKE, qproof.folder / "m.json")
    said = qproof("diagnose", "m.json", "--gamma", 0.9, "--log", "log.csv").stdout
    assert said.startswith("No finding.")
    assert "A finite log cannot show" in said


def planted():
    for count in (1, 2):
        for bugs in itertools.combinations(BUGS, count):
            if set(bugs) != {"steps-stall", "steps-do-not-decay"}:
                yield pytest.param(bugs, id="+".join(bugs))


@pytest.mark.parametrize("bugs", list(planted()))
def test_bugs_alone_and_in_pairs(diagnose, bugs):
    changes = {key: value for bug in bugs for key, value in BUGS[bug].items()}
    found = diagnose(Learner(**{"horizon": 12, "initial": 0.5, "epsilon": 0.5} | changes))
    assert names(found) - {"no-reward-seen"} == set(bugs)


@pytest.mark.parametrize("name", [CLIFF, TAXI])
@pytest.mark.parametrize("bug", list(BUGS)[:4])
def test_bugs_without_a_model_in_rounded_float32(diagnose, name, bug):
    learner = Learner(name, horizon=200, epsilon=0.3, dtype=np.float32, **BUGS[bug])
    assert names(diagnose(learner, model=False, number=FORMATS["4 decimals"])) == {bug}


@pytest.mark.parametrize("bug", [*list(BUGS)[:3], "update-mismatch"])
def test_the_row_is_the_first_that_the_bug_changed(diagnose, bug):
    buggy = Learner(**BUGS.get(bug, {"overshoots": True}))
    correct = Learner(initial=buggy.initial)
    found = diagnose(buggy, "--initial", buggy.initial)
    assert names(found) == {bug}
    assert found["findings"][bug]["row"] == buggy.run().first_difference(correct.run())


def test_the_discount_that_fits_is_named(diagnose):
    finding = diagnose(Learner(CLIFF, gamma=0.995), model=False)["findings"]["wrong-discount"]
    assert finding["discount"] == 0.995
    assert "0.995" in finding["evidence"]


@pytest.mark.parametrize("without", [["alpha"], ["truncated"]])
def test_a_time_limit_is_found_in_a_thinner_log(diagnose, without):
    found = diagnose(Learner(stops_at_time_limit=True), without=without)
    assert names(found) == {"truncation-as-terminal"}


@pytest.mark.parametrize("without", [["truncated"], ["truncated", "q"]])
def test_a_time_limit_in_the_flag_terminated(diagnose, without):
    run = Learner(stops_at_time_limit=True).run()
    merged = Run([(*row[:4], row[4] or row[5], *row[5:]) for row in run.rows], run.q)
    assert names(diagnose(merged, without=without)) == {"truncation-as-terminal"}


def test_other_frequencies_of_the_same_outcomes(diagnose):
    found = diagnose(Learner(slippery=False, updates=2000))
    assert found["false_alarm"] == 1e-6
    assert "false alarm" in found["findings"]["samples-differ-from-model"]["evidence"]


def test_first_index_ties_are_a_fault_only_if_they_hold_the_learner_back(diagnose):
    stuck = Learner(epsilon=0.01, ties="first", updates=3000)
    found = diagnose(stuck)
    assert set(found["findings"]) == {"first-index-ties", "no-reward-seen", "unvisited-pairs"}
    assert (found["policy_value"], found["ties"]) == (0, "first")
    assert "first-index-ties" in names(diagnose(stuck, model=False))
    assert "first-index-ties" not in names(diagnose(replace(stuck, ties="random", horizon=3)))
    assert names(diagnose(replace(stuck, name=CLIFF))) == set()


def test_step_sizes(diagnose):
    constant = BUGS["steps-do-not-decay"]
    assert names(diagnose(Learner(CLIFF, **constant))) == set()
    assert names(diagnose(Learner(**constant), model=False)) == {"steps-do-not-decay"}
    assert names(diagnose(Learner(CLIFF, step=lambda _n, _t, k: 0.97**k))) == {"steps-stall"}
    slowly = Learner(CLIFF, step=lambda n, _t, _k: n**-1.05)
    assert names(diagnose(slowly)) == set()
    assert names(diagnose(slowly, "--step", "1/n^1.05")) == {"steps-stall"}


def evaluated(q, gamma=0.9):
    """The figures of a table on the lake, by value iteration."""
    moves, rewards = np.zeros((16, 4, 16)), np.zeros((16, 4))
    for s, actions in environment(LAKE).P.items():
        for a, law in actions.items():
            for p, s2, r, terminated in law:
                moves[s, a, s2] += p * (not terminated)
                rewards[s, a] += p * r
    best, greedy = np.zeros((16, 4)), np.zeros((16, 4))
    for _ in range(300):
        best = rewards + gamma * moves @ best.max(axis=1)
        greedy = rewards + gamma * moves @ greedy[range(16), q.argmax(axis=1)]
    return {
        "error": abs(q - best).max(),
        "residual": abs(rewards + gamma * moves @ q.max(axis=1) - q).max(),
        "policy_value": greedy[0, q[0].argmax()],
        "optimal_value": best[0].max(),
    }


def test_the_figures_of_a_table_given_or_replayed(qproof, diagnose):
    run = Learner(updates=40_000).run()
    q = np.array(run.q)
    expected = pytest.approx(evaluated(q), abs=1e-6)
    results = [diagnose(run), diagnose(run, "--step", "1/n^0.6", without=["alpha", "q"])]
    assert any("cannot be examined" in limit for limit in results[1]["limits"])

    np.save(qproof.folder / "plain.npy", q)
    np.save(qproof.folder / "fortran.npy", np.asfortranarray(q, np.float32))
    np.savetxt(qproof.folder / "spaces.txt", q, header="Q")
    np.savetxt(qproof.folder / "commas.csv", q, delimiter=",")
    listed = [f"{s},{a},{entry}\n" for (s, a), entry in np.ndenumerate(q) if entry != 0]
    (qproof.folder / "list.csv").write_text("state,action,q\n" + "".join(reversed(listed)))
    for table in ["plain.npy", "fortran.npy", "spaces.txt", "commas.csv", "list.csv"]:
        results.append(qproof.json("diagnose", "m.json", "--gamma", 0.9, "--table", table))
    for found in results:
        assert {key: found[key] for key in evaluated(q)} == expected


def test_an_untouched_table(qproof):
    export(LAKE, qproof.folder / "m.json")
    np.save(qproof.folder / "q.npy", np.zeros((16, 4)))
    found = qproof.json("diagnose", "m.json", "--gamma", 0.9, "--table", "q.npy", status=1)
    assert [finding["name"] for finding in found["findings"]] == [
        "no-reward-seen",
        "unvisited-pairs",
    ]


def test_a_table_that_began_at_the_optimum(qproof):
    (qproof.folder / "m.csv").write_text(
        "state,action,next_state,probability\ns,0,goal,1\ns,1,goal,0.1\ns,1,s,0.9\n"
    )
    (qproof.folder / "q.txt").write_text("1 1\n")
    found = qproof.json("diagnose", "m.csv", "--reach=goal", "--table=q.txt", "--initial=1")
    assert (found["findings"], found["error"]) == ([], pytest.approx(0, abs=1e-8))


def test_costs(diagnose):
    learner = Learner(CLIFF, sign=-1)
    assert names(diagnose(learner, "--minimize", model=False)) == set()
    found = diagnose(replace(learner, stops_at_time_limit=True), "--minimize", model=False)
    assert re.search(r"goes from \d", found["findings"]["truncation-as-terminal"]["evidence"])


def test_figures_are_in_the_terms_of_the_objective(qproof):
    (qproof.folder / "m.csv").write_text(
        "state,action,next_state,probability,reward\n"
        "s,walk,goal,1,3\ns,jump,goal,0.25,1\ns,jump,pit,0.75,1\ns,wait,s,1,2\n"
    )

    def figures(entries, *options):
        (qproof.folder / "q.txt").write_text(entries)
        found = qproof.json("diagnose", "m.csv", "--table", "q.txt", "--start", "s", *options)
        return [found[key] for key in ("error", "residual", "policy_value", "optimal_value")]

    assert figures("3 4 5", "--gamma", 1, "--minimize") == pytest.approx([3, 3, 3, 1])
    assert figures("3 4 2", "--gamma", 1, "--minimize")[2] is None
    assert figures("0.5 0.75 0.5", "--reach", "goal") == pytest.approx([0.5, 0.5, 0.25, 1])


def test_no_figure_rests_on_an_unknown_optimum(qproof):
    (qproof.folder / "m.csv").write_text(
        "state,action,next_state,probability,reward\ns,0,end,1,1\ns,1,pit,1,0\npit,0,pit,1,-1\n"
    )
    (qproof.folder / "q.csv").write_text("state,action,q\ns,0,1\ns,1,-5\npit,0,-5\n")
    found = qproof.json("diagnose", "m.csv", "--gamma", 1, "--start", "s", "--table", "q.csv")
    assert (found["error"], found["optimal_value"], found["policy_value"]) == (None, None, 1)


def test_a_log_from_a_pipe_and_from_numpy(qproof):
    rows = np.array(Learner(CLIFF, updates=500, gamma=0.8).run().rows)
    np.savetxt(qproof.folder / "log.csv", rows, delimiter=",", header=HEADER.strip())
    export(CLIFF, qproof.folder / "m.json")
    done = subprocess.run(
        [qproof.path, "diagnose", "m.json", "--gamma", "0.9", "--log", "/dev/stdin"],
        input=(qproof.folder / "log.csv").read_text(),
        cwd=qproof.folder,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert (done.returncode, done.stdout.split()[0]) == (1, "wrong-discount")


@pytest.mark.parametrize(
    ("option", "text", "says"),
    [
        ("--log", "", "the log is empty"),
        ("--log", HEADER, "no row"),
        ("--log", "state,action,reward\n0,0,0\n", "next_state, terminated"),
        ("--log", HEADER + "0,0,0,0,False\n", "line 2: the cell truncated"),
        ("--log", HEADER + "0,0,0,0,maybe,0,1,0\n", '"maybe"'),
        ("--log", HEADER + "0,0,nan,0,0,0,1,0\n", "must be finite"),
        ("--log", HEADER + "(0, 1),0,0,(0, 2),0,0,1,0\n", "csv.writer"),
        ("--log", HEADER + "0,0,0,0,0,0,1,0\n16,0,0,0,0,0,1,0\n", "line 3: the model has no state"),
        ("--log", HEADER + "0,left,0,0,0,0,1,0\n", 'no action "left"'),
        ("--table", "0 0 0 0\n" * 17, "17 by 4, and the model needs 16 by 4"),
        ("--table", "state,action,q\n0,0,1\n0,0,2\n", "listed twice"),
        ("--table", "state,action,q\na,b,1\n", 'no action "b" in state "a"'),
        ("--table", 'state,action,q\n0,0,"1,250"\n', "separator of thousands"),
        ("--log", HEADER + '0,0,0,0,0,0,0.1,"1,250"\n', "separator of thousands"),
        ("--table", "state,action,q\n0,1,nan\n", 'action "1" of state "0" has the entry nan'),
        ("--table", "left,right\n1,2\n", "neither a row of numbers"),
    ],
)
def test_bad_files(qproof, option, text, says):
    export(LAKE, qproof.folder / "m.json")
    (qproof.folder / "file").write_text(text)
    assert says in qproof.refuses("diagnose", "m.json", "--gamma", 0.9, option, "file")


def test_bad_requests(qproof):
    np.save(qproof.folder / "cube.npy", np.zeros((2, 2, 2)))
    assert "two axes" in qproof.refuses("diagnose", "--gamma", 1, "--table", "cube.npy")
    assert "--log" in qproof.refuses("diagnose", "--gamma", 1)
    assert "--gamma" in qproof.refuses("diagnose", "--log", "none")
    assert "cannot be read" in qproof.refuses("diagnose", "--gamma", 1, "--log", "none")
    assert "--start" in qproof.refuses("diagnose", "--gamma", 1, "--log", "none", "--start", 0)


def test_the_manual_names_each_finding_with_a_label_of_the_book():
    source = (ROOT / "code/src/diagnose/findings.cpp").read_text()
    manual = (ROOT / "docs/diagnose.md").read_text()
    book = "".join(page.read_text() for page in ROOT.glob("proof/*.md"))
    pairs = re.findall(r'\{"(.+?)", "(.+?)"\}', source)
    assert len(pairs) == 11
    for name, label in pairs:
        assert f":label: {label}\n" in book
        assert re.search(rf"\| `{name}` .*\{{ref\}}`{label}`", manual)


def test_the_three_lines_of_the_manual(qproof):
    script = ROOT / "code/examples/tutorial_script.py"
    manual = (ROOT / "docs/diagnose.md").read_text()
    lines = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1].splitlines()
    lines = [line for line in lines if line and not line.startswith("#")]
    assert len(lines) == 3
    assert all(line in script.read_text() for line in lines)

    subprocess.run([sys.executable, script], cwd=qproof.folder, check=True)
    lake = ROOT / "code/examples/models/frozen_lake.json"
    found = qproof.json("diagnose", lake, "--gamma", 0.99, "--log", "log.csv", status=1)
    assert found["findings"][0]["name"] == "first-index-ties"
    assert (found["policy_value"], round(found["optimal_value"], 2)) == (0, 0.54)
