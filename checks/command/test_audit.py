"""qproof audit, on small models whose verdicts follow from the book."""

import re
import shlex
from pathlib import Path

import pytest

PROOF = Path(__file__).resolve().parents[2] / "proof"

# Rows of state, action, next state, probability, reward. "end" has no rows of its own.
MODELS = {
    # Strongly connected and noisy. No episode ends.
    "ring": "a,go,b,1,0 a,stay,a,1,1 b,go,c,1,0 b,stay,b,1,0 c,go,a,0.5,9 c,go,c,0.5,0",
    # Deterministic, and an episode can last for ever. State x cannot be reached from a.
    "corridor": "a,go,b,1,0 a,stay,a,1,0 b,go,c,1,0 b,stay,b,1,0 c,go,end,1,1 x,go,a,1,0",
    # Every episode ends within two steps.
    "tree": "a,left,b,1,0 a,right,end,1,1 b,left,end,1,4 b,right,end,1,0",
    "star": "a,b,b,1,0 a,c,c,1,0 b,a,a,1,0 b,c,c,1,1 c,a,a,1,0 c,b,b,1,0",
    "hole": "a,go,a,0.5,1 a,go,h,0.5,0 a,stay,a,1,0 h,stay,h,1,0",
    "holes": "a,go,g,1,1 a,fall,h,1,0 g,stay,g,1,1 h,stay,h,1,0",
    "pit": "a,go,p,1,0 a,stay,a,1,0 p,go,q,1,1 q,go,p,1,1",
    # Without a discount: a loop that loses, one that is free, and one whose rewards cancel.
    "path": "a,go,end,0.5,1 a,go,a,0.5,0 a,wait,a,1,-1",
    "free": "a,go,end,0.5,1 a,go,end,0.5,0 a,wait,a,1,0",
    "swing": "a,up,b,1,0.1 b,up,c,1,0.2 c,down,a,1,-0.3 a,go,end,1,0",
    "tilt": "a,up,b,1,0.1 b,up,c,1,0.2 c,down,a,1,-0.30000000000000000001 a,go,end,1,0",
    "lost": "a,go,end,0.5,1 a,go,p,0.5,0 p,wait,p,1,-1",
    "fees": "a,go,end,0.5,1 a,go,a,0.5,1 a,wait,a,1,1",
    "chain": "a,go,b,1,0 b,go,a,0.5,1 b,go,b,0.5,0",
}


@pytest.fixture(autouse=True)
def models(tmp_path):
    for name, rows in MODELS.items():
        lines = ["state,action,next_state,probability,reward", *rows.split()]
        (tmp_path / f"{name}.csv").write_text("\n".join(lines))


def arguments(model, changes=""):
    """A setup that is guaranteed on a connected model, with some options replaced."""
    options = {"--gamma": "0.9", "--step": "1/n", "--explore": "0.1", "--start": "a"}
    words = shlex.split(changes)
    switches = [word for word in words if word == "--minimize"]
    words = [word for word in words if word not in switches]
    options |= dict(zip(words[::2], words[1::2], strict=True))
    return ["audit", f"{model}.csv", *switches, *(f"{k}={v}" for k, v in options.items() if v)]


def unmet(report):
    return [line for line in report["assumptions"] if line["status"] != "holds"]


GUARANTEED = [
    ("ring", "", "q-learning-convergence"),
    ("ring", "--step 10/n --explore 1/n", "q-learning-convergence"),
    ("ring", "--step 1/t --explore 'max(0.01, 1 - t/1e6)'", "q-learning-convergence"),
    ("ring", "--step t^-0.7 --explore t^-0.1", "q-learning-convergence"),
    ("ring", "--explore 1/log(t)", "q-learning-convergence"),
    ("ring", "--explore 'max(0.01, 1/(n+t))'", "q-learning-convergence"),
    ("ring", "--step 1/k --horizon 3", "q-learning-convergence"),
    ("ring", "--explore 1/n --horizon 1 --start all", "q-learning-convergence"),
    # No episode ends, so the rate stays at 0.9.
    ("ring", "--explore 0.9^k", "q-learning-convergence"),
    ("ring", "--step 5/sqrt(n)", "slow-steps"),
    ("ring", "--step t^-0.1", "slow-steps"),
    ("corridor", "--step 1/k", "q-learning-convergence"),
    ("corridor", "--step 1", "deterministic-models"),
    ("corridor", "--step 1/log(n+1)", "deterministic-models"),
    ("corridor", "--explore 0.5-0.5/k --horizon 3", "q-learning-convergence"),
    ("tree", "--explore 1/n --horizon 2", "q-learning-convergence"),
    ("hole", "--terminal absorbing", "q-learning-convergence"),
    ("pit", "--horizon 3", "q-learning-convergence"),
    # Episodes that cannot be long act as a time limit.
    ("tree", "--step k^-0.6 --explore k^-0.2", "q-learning-convergence"),
    ("tree", "--explore 0.5-0.5/k", "q-learning-convergence"),
    # Every pair is within two moves, though there are three states.
    ("star", "--explore t^-0.5 --start all", "q-learning-convergence"),
    # The leading terms cancel.
    ("corridor", "--step 0.5*(1-k/(k+1000))", "q-learning-convergence"),
    # No episode ends, so the step size is never negative, and the rate is 1.
    ("ring", "--step (2-k)/n --explore 1/log(k)", "q-learning-convergence"),
    ("path", "--gamma 1", "episodic-convergence"),
    ("path", "--gamma 1 --step 1/sqrt(n)", "slow-steps"),
    ("tree", "--gamma 1 --step 0.5", "deterministic-models"),
    ("tilt", "--gamma 1", "episodic-convergence"),
    ("fees", "--gamma 1 --minimize", "episodic-convergence"),
    ("chain", "--step 1/t --explore 0", "q-learning-convergence"),
]

# The setup, the one assumption that it misses, a word of the witness, the counterexample.
MISSED = [
    ("fees", "--gamma 1", "discount", '"wait" in "a"', "undiscounted-diverges"),
    ("free", "--gamma 1", "discount", "mean reward 0", "end-component-overestimates"),
    ("swing", "--gamma 1", "discount", "rewards cancel", None),
    ("lost", "--gamma 1 --horizon 3", "discount", "no policy surely ends", None),
    ("hole", "", "reach", '"h" is a trap', "exploration"),
    ("pit", "", "reach", "trap of 2 states", "exploration"),
    ("ring", "--horizon 2", "reach", '"c"', "exploration-time-limit"),
    ("ring", "--explore 0", "exploration", "finite sum", "greedy-starves"),
    ("ring", "--explore 1-t/100", "exploration", "finite sum", "greedy-starves"),
    ("ring", "--explore 0.9^k --horizon 9", "exploration", "finite sum", "greedy-starves"),
    ("corridor", "--explore 0.5-0.5/k", "exploration", "0 at k = 1", None),
    ("ring", "--explore 1/t", "exploration", "power 3", "decaying-exploration-starves"),
    ("ring", "--explore 1/n --horizon 9", "exploration", "power 3", "visit-floor-time-limit"),
    ("ring", "--explore 1/(n+t)", "exploration", "not be shown", None),
    ("ring", "--step 0.99^t", "step sum", "finite sum", "summable-steps-stall"),
    ("ring", "--step 1/n-1/(n+1)", "step sum", "finite sum", "summable-steps-stall"),
    ("ring", "--step n^-(sqrt(2)^2/2)", "step sum", "leading term", None),
    ("ring", "--step 1/t --explore 1/n", "step sum", "waits", "global-clock-starves"),
    ("corridor", "--step 1/k --explore 1/log(t)^0.1", "step sum", "waits", None),
    ("ring", "--step 0.1", "noise", 'state "c"', "constant-step-jitters"),
    # No episode ends, so the step stays at 1.
    ("ring", "--step 1/k", "noise", "do not tend to 0", "constant-step-jitters"),
    ("ring", "--step 1/log(n+1)", "noise", "any power", None),
    ("corridor", "--step 1+1/n", "noise", "above 1", None),
    ("ring", "--step ((log(n)-1000)^2-1)/n", "step range", "not be shown", None),
]


@pytest.mark.parametrize(("model", "changes", "theorem"), GUARANTEED)
def test_a_covered_setup_names_its_theorem(qproof, model, changes, theorem):
    report = qproof.json(*arguments(model, changes))
    assert (report["verdict"], report["theorem"]) == ("guaranteed", theorem)
    assert unmet(report) == []


@pytest.mark.parametrize(("model", "changes", "name", "witness", "counterexample"), MISSED)
def test_a_miss_has_a_witness_and_a_remedy_that_works(
    qproof, model, changes, name, witness, counterexample
):
    report = qproof.json(*arguments(model, changes), status=1)
    assert (report["verdict"], report["theorem"]) == ("not_guaranteed", None)
    (line,) = unmet(report)
    assert (line["name"], line["counterexample"]) == (name, counterexample)
    assert witness in line["evidence"]
    assert line["remedy"] == f"{line['advice']}: {line['options']}"
    assert line["options"] == " ".join(change["typed"] for change in line["changes"])
    mended = qproof.json(*arguments(model, f"{changes} {line['options']}"))
    assert mended["theorem"] == report["remedied"]["theorem"]
    assert ("no theorem" in report["shortfall"]) == (line["status"] == "fails")


@pytest.mark.parametrize(
    ("model", "changes", "options"),
    [
        # The time limit that leaves the trap would spoil this rate.
        ("pit", "--explore 1/n", "--horizon 6 --explore 'max(0.01, 1/n)'"),
        # The states that were terminal stay so.
        ("holes", "--terminal g", "--terminal g,absorbing"),
        ("hole", "--start a,h", "--terminal absorbing --start all"),
        ("hole", "--start all", "--terminal absorbing"),
        # Once episodes end, k runs on.
        ("hole", "--step 0.5^k/n", None),
        ("fees", "--gamma 1", "--minimize"),
        ("path", "--gamma 1 --minimize", "--gamma 0.999"),
        ("ring", "--step 3-1/n", "--step 'min(min(1, 3-1/n), 10/n^0.6)'"),
    ],
)
def test_remedies_work_together_and_undo_nothing(qproof, model, changes, options):
    remedied = qproof.json(*arguments(model, changes), status=1)["remedied"]
    assert options in (None, remedied["options"])
    assert qproof.json(*arguments(model, f"{changes} {remedied['options']}"))["theorem"]


@pytest.mark.parametrize(
    ("changes", "counterexample", "options"),
    [
        ("--horizon 5 --truncation terminal", "truncation-bias", "--truncation bootstrap"),
        ("--rule sarsa", "sarsa-keeps-exploring", "--explore '1/sqrt(n)'"),
        ("--explore '' --softmax 1/t", None, "--softmax 'max(45, 1/t)'"),
    ],
)
def test_other_learners_have_their_own_misses(qproof, changes, counterexample, options):
    (line,) = unmet(qproof.json(*arguments("ring", changes), status=1))
    assert (line["counterexample"], line["options"]) == (counterexample, options)
    assert qproof.json(*arguments("ring", f"{changes} {options} --ties first"))["theorem"]


@pytest.mark.parametrize("changes", ["--explore '' --softmax 1/t --step 1/n^0.6", "--step 1/n^2"])
def test_a_remedied_setup_really_learns(qproof, changes):
    options = qproof.json(*arguments("ring", changes), status=1)["remedied"]["options"]
    _, *setup = arguments("ring", f"{changes} {options}")
    first, *_, last = qproof.json("learn", *setup, "--updates", "1e5")["checkpoints"]
    assert last["error"]["q95"] < first["error"]["q05"] / 10


def test_a_discount_is_never_suggested_without_its_price(qproof):
    (line,) = unmet(qproof.json(*arguments("free", "--gamma 1"), status=1))
    assert line["options"] == "--gamma 0.999"
    assert "changes the values" in line["advice"]


def test_early_steps_above_one_are_told_and_can_be_capped(qproof):
    report = qproof.json(*arguments("ring", "--step 100/n --gamma 0.99"))
    cap = "--step 'min(1, 100/n)'"
    changes = [{"option": "--step", "value": "min(1, 100/n)", "typed": cap}]
    overshoot = {"largest": 100, "until": 99, "options": cap, "changes": changes}
    assert report["steps_above_one"] == overshoot
    assert report["to_forget_a_digit"]["visits"] > 1e50
    capped = qproof.json(*arguments("ring", f"{cap} --gamma 0.99"))
    assert capped["steps_above_one"] is None
    assert capped["to_forget_a_digit"]["visits"] < 400


def test_short_episodes_forget_quickly_at_any_discount(qproof):
    assert qproof.json(*arguments("tree", "--gamma 0.999"))["to_forget_a_digit"]["visits"] == 10


def test_a_floor_refutes_decay_even_where_variables_mix(qproof):
    (line,) = unmet(qproof.json(*arguments("ring", "--step max(0.1,1/(n+t))"), status=1))
    assert (line["name"], line["status"]) == ("noise", "fails")


@pytest.mark.parametrize(
    "changes",
    [
        "--step 1e308*10/1e308/100",
        "--step 1e308*10/(1e308*10*n)",
        "--step 0.3-0.1*3/n",
        "--explore 1e308*10/(1e308*10)",
        "--explore min(0.1,1/(0.3-0.1*3))",
    ],
)
def test_audit_and_learn_both_refuse_a_schedule_that_cannot_start(qproof, changes):
    _, *setup = arguments("ring", changes)
    message = qproof.refuses("audit", *setup)
    assert "in floating point" in message
    assert qproof.refuses("learn", *setup) == message


def test_every_label_is_in_the_book(qproof):
    book = "".join(chapter.read_text(encoding="utf-8") for chapter in PROOF.glob("*.md"))
    labels = {None, *re.findall(r"^:label: (\S+)", book, re.MULTILINE)}
    for status, setups in enumerate([GUARANTEED, MISSED]):
        for model, changes, *_ in setups:
            for line in qproof.json(*arguments(model, changes), status=status)["assumptions"]:
                assert {line["label"], line["counterexample"]} <= labels


def test_only_reachable_states_are_covered(qproof):
    report = qproof.json(*arguments("corridor"))
    assert report["reachable_states"] == 3
    assert sorted(report["other_states"]) == ["end", "x"]
    assert qproof.json(*arguments("corridor", "--horizon 1"), status=1)["reachable_states"] == 3


@pytest.mark.parametrize("changes", ["", "--horizon 3"])
def test_no_start_is_needed_where_it_cannot_matter(qproof, changes):
    assert qproof.json(*arguments("ring", f"--start '' {changes}"))["reachable_states"] == 3


@pytest.mark.parametrize(
    ("model", "changes"),
    [("corridor", ""), ("ring", "--horizon 2"), ("ring", "--horizon 9 --explore 1/n")],
)
def test_a_start_is_asked_for_where_it_can_matter(qproof, model, changes):
    assert "--start" in qproof.refuses(*arguments(model, f"--start '' {changes}"))


def test_a_large_model_without_a_start_is_judged_by_its_size(qproof, tmp_path):
    rows = (f"{s},go,{(s + 1) % 5000},1,1" for s in range(5000))
    header = "state,action,next_state,probability,reward"
    (tmp_path / "large.csv").write_text("\n".join([header, *rows]))
    assert qproof.json(*arguments("large", "--start '' --horizon 5000"))["theorem"]
    assert "--start" in qproof.refuses(*arguments("large", "--start '' --horizon 4999"))


def test_the_gap_is_that_of_the_exact_solution(qproof):
    # Q*(a, left) = 0.9 * 4, and Q*(a, right) = 1.
    gap = qproof.json(*arguments("tree"))["smallest_action_gap"]
    assert abs(gap["gap"] - 2.6) <= gap["error_bound"] < 1e-7
    assert (gap["state"], gap["action"], gap["ties"]) == ("a", "right", 0)


def test_the_size_and_the_samples_for_plots(qproof):
    setup = arguments("tree", "--step 1/(n+k) --explore 2-log10(t)")
    assert "samples" not in qproof.json(*setup, status=1)
    report = qproof.json(*setup, "--samples", status=1)
    assert report["size"] == {"states": 3, "pairs": 4, "transitions": 4, "start_states": 1}
    step, rate = report["samples"]["step"], report["samples"]["explore"]
    assert (step["variables"], rate["variables"]) == (["n", "k"], ["t"])
    counts = [count for count, _ in step["values"]]
    assert counts == sorted(set(counts))
    assert (counts[0], counts[-1]) == (1, 1e15)
    assert all(value == 1 / (2 * count) for count, value in step["values"])
    assert [dict(rate["values"])[count] for count in (1, 1000)] == [1, 0]


def test_a_guarantee_can_be_hopelessly_slow(qproof):
    assert "about 5.6e+99 visits" in qproof(*arguments("ring", "--gamma 0.99")).stdout


def test_a_solve_that_falls_short_does_not_spoil_the_verdict(qproof):
    report = qproof.json(*arguments("ring", "--gamma 0.999999999999"))
    assert report["verdict"] == "guaranteed"
    assert report["smallest_action_gap"] is None
    assert report["to_forget_a_digit"] == {"visits": 1e300, "enough": False, "estimated": True}


def test_the_table_says_what_the_json_says(qproof):
    setup = arguments("hole", "--step 0.1 --explore 0")
    text = qproof(*setup, status=1).stdout
    assert "Not guaranteed" in text
    for line in qproof.json(*setup, status=1)["assumptions"]:
        assert all(part in text for part in line.values() if isinstance(part, str))


def test_names_cannot_drive_the_terminal(qproof, tmp_path):
    evil = "\\u001b[2J{}"
    (tmp_path / "names.json").write_text(
        f'{{"a": {{"{evil}": [[0.5, "a", 0, false], [0.5, "{evil}", 0, false]],'
        f' "b": [[1, "a", 1, false]]}}, "{evil}": {{"b": [[1, "{evil}", 0, false]]}},'
        f' "{evil}x": {{"b": [[1, "a", 0, false]]}}}}'
    )
    setup = ["--gamma=0.5", "--start=a", "--step=0.1", "--explore=0.1"]
    text = qproof("audit", "names.json", *setup, status=1).stdout
    assert "\x1b" not in text
    assert text.count("[2J{}") == 4


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ("--step 1-n/1e9", "negative"),
        ("--step 1/m", "column 3"),
        ("--explore sqrt(100-k) --horizon 9", "undefined at k = 101"),
        ("--start nowhere", "nowhere"),
        ("--horizon 0", "--horizon"),
    ],
)
def test_bad_input_is_refused(qproof, changes, words):
    assert words in qproof.refuses(*arguments("ring", changes))


def test_a_remedy_avoids_a_keyword_that_the_file_has_as_a_label(qproof, tmp_path):
    corridor = (PROOF.parent / "code/examples/models/corridor.drn").read_text()
    (tmp_path / "m.drn").write_text(corridor.replace("state 2 [-1]", "state 2 [-1] absorbing"))
    audit = ["audit", "m.drn", "--gamma=0.9", "--step=1/n", "--explore=0.1"]
    assert qproof.json(*audit, status=1)["remedied"]["options"] == "--terminal 3,"
    assert qproof.json(*audit, "--terminal=3,")["theorem"]


def test_an_undefined_temperature_is_refused_as_a_temperature(qproof):
    message = qproof.refuses(*arguments("ring", "--explore '' --softmax sqrt(5-t)"))
    assert "the temperature 'sqrt(5-t)' is undefined at t = 6" in message
    assert message.endswith("Try --softmax 0.1\n")


def test_rounding_cannot_make_a_model_deterministic(qproof, tmp_path):
    def audit(other_reward):
        rows = f"a,go,a,0.5,{2**53}\na,go,a,0.5,{other_reward}\n"
        (tmp_path / "close.csv").write_text("state,action,next_state,probability,reward\n" + rows)
        return arguments("close", "--step 0.5")

    assert qproof.json(*audit(2**53))["theorem"] == "deterministic-models"
    (line,) = unmet(qproof.json(*audit(2**53 + 1), status=1))
    assert "may have a random reward" in line["evidence"]
