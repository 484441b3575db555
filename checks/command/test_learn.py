"""qproof learn, as a user runs it."""

import csv
import itertools
import json
import math
import os
import pty
import resource
import signal
import subprocess

import pytest

HEADER = "state,action,next_state,probability,reward,terminal\n"
# At γ = 1/2, staying pays 1 and is worth 2; leaving pays 0 or 3 and is worth 3/2.
CHOICE = HEADER + "s,stay,s,1,1,0\ns,leave,s,0.5,0,1\ns,leave,s,0.5,3,1\n"
LOOP = HEADER + "s,stay,s,1,1,0\n"
CHAIN = HEADER + "a,go,b,1,1,0\nb,go,b,1,0,1\nc,go,c,1,100,1\n"


@pytest.fixture
def learn(tmp_path):
    """The arguments for a model, with options that replace the usual ones."""

    def arguments(model=CHOICE, **options):
        name = "model.json" if model.startswith("{") else "model.csv"
        (tmp_path / name).write_text(model)
        usual = {"gamma": 0.5, "step": "1/n^0.7", "explore": 0.5, "updates": 1000}
        pairs = [pair for pair in (usual | options).items() if pair[1] is not None]
        typed = (f"--{key}" if value is True else f"--{key}={value}" for key, value in pairs)
        return ["learn", name, *typed]

    return arguments


def means(report):
    return [checkpoint["error"]["mean"] for checkpoint in report["checkpoints"]]


def optimal(report):
    return [checkpoint["optimal_policy_fraction"] for checkpoint in report["checkpoints"]]


def final(report):
    return report["checkpoints"][-1]


def walk(states, success, left, right):
    """A line on which a move may go the other way. Leaving it at an end pays."""
    rows = []
    for s in range(states):
        for action, move in [("left", -1), ("right", 1)]:
            for to, chance in [(s + move, success), (s - move, round(1 - success, 9))]:
                reward = {-1: left, states: right}.get(to)
                tail = f"{to},{chance},0,0" if reward is None else f"{s},{chance},{reward},1"
                rows.append(f"{s},{action},{tail}\n")
    return HEADER + "".join(rows)


def test_runs_approach_the_optimal_values(qproof, learn):
    report = qproof.json(*learn(updates="3e5", runs=20))
    last = report["checkpoints"][-1]
    assert [c["updates"] for c in report["checkpoints"]][:5] == [1, 2, 5, 10, 20]
    assert (last["updates"], last["runs"]) == (300_000, 20)
    # The noisy pair has a standard deviation of 1.5 sqrt(α/2), about 0.02.
    assert 0 < last["error"]["q05"] < last["error"]["median"] < last["error"]["q95"] < 0.15
    assert last["optimal_policy_fraction"] == 1
    assert report["updates_per_second"] > 0


@pytest.mark.parametrize(
    ("options", "steps"),
    [
        ({"step": "1/n"}, [1, 1 / 2, 1 / 3, 1 / 4, 1 / 5]),
        ({"step": "1/(t+1)"}, [1 / 2, 1 / 3, 1 / 4, 1 / 5, 1 / 6]),
        ({"step": "1/(k+1)"}, [1 / 2] * 5),
        ({"step": "1/k", "horizon": 2}, [1, 1, 1 / 2, 1 / 2, 1 / 3]),
        ({"step": "1/(n*k)", "horizon": 3}, [1, 1 / 2, 1 / 3, 1 / 8, 1 / 10]),
    ],
)
def test_each_step_shrinks_the_error_of_a_loop(qproof, learn, options, steps):
    error = 10 - 2
    for alpha in steps:
        error *= 1 - alpha / 2
    report = qproof.json(*learn(LOOP, updates=5, initial=10, **options))
    assert means(report)[-1] == pytest.approx(error, abs=1e-9)


def test_a_seed_fixes_the_result_on_any_number_of_threads(qproof, learn):
    one, many, other = (
        qproof.json(*learn(runs=37, seed=seed, threads=threads))["checkpoints"]
        for seed, threads in [(1, 1), (1, 5), (2, 1)]
    )
    assert one == many != other


def test_a_seed_keeps_its_runs(qproof, learn):
    # Arithmetic alone is rounded alike on every processor.
    report = qproof.json(*learn(step="10/(9 + n)", explore="9/(9 + k)", updates="1e4", seed=7))
    assert means(report)[-1] == pytest.approx(0.1439307384, abs=2e-8)


def test_only_reachable_states_count(qproof, learn):
    assert means(qproof.json(*learn(CHAIN, start="a", step=1)))[-1] < 1e-6
    assert means(qproof.json(*learn(CHAIN, start="a")))[0] < 1e-6
    assert means(qproof.json(*learn(CHAIN, start="all")))[0] > 1


@pytest.mark.parametrize(("ties", "value"), [("first", 2), ("random", 5 / 3)])
def test_a_policy_is_valued_under_its_own_ties(qproof, learn, ties, value):
    # Half of the time each: v = (1 + v/2)/2 + 3/4.
    report = qproof.json(*learn(step=0, ties=ties))
    assert report["optimal_value"] == pytest.approx(2)
    for checkpoint in report["checkpoints"]:
        assert list(checkpoint["policy_value"].values()) == pytest.approx([value] * 4)


def test_an_agent_that_is_optimal_from_the_start_is_shown_so(qproof, learn):
    model = HEADER + "s,good,s,1,1,1\ns,bad,t,1,0,0\nt,bad,t,1,0,1\nt,good,t,1,1,1\n"
    arguments = learn(model, start="s", explore=0, ties="first")
    assert optimal(qproof.json(*arguments))[-1] == 0
    assert qproof(*arguments).stdout.startswith(
        "From the start the greedy policy is worth 1 (median 1), and the optimum is 1.\n"
    )


def test_episodes_count_at_the_checkpoint_after_they_end(qproof, learn):
    report = qproof.json(*learn(LOOP, horizon=7, updates=20))
    assert [c["episode_reward"] for c in report["checkpoints"]] == [None, None, None, 7, 7]


@pytest.mark.parametrize(("truncation", "error"), [("bootstrap", 0), ("terminal", 1)])
def test_a_time_limit_taken_for_the_end_shifts_the_limit(qproof, learn, truncation, error):
    report = qproof.json(*learn(LOOP, step=1, horizon=1, truncation=truncation))
    assert means(report)[-1] == pytest.approx(error, abs=1e-8)


def test_sarsa_learns_the_values_of_its_own_play(qproof, learn):
    # Under uniform play q(stay) = 1 + (q(stay) + 0)/4, where Q* is 2.
    model = LOOP + "s,quit,s,1,0,1\n"
    report = qproof.json(*learn(model, rule="sarsa", explore=1, step="1/n", updates="1e5"))
    assert means(report)[-1] == pytest.approx(2 - 4 / 3, abs=0.01)


def test_softmax_earns_in_proportion_to_the_exponentials(qproof, learn):
    model = HEADER + "s,a,s,1,0,1\ns,b,s,1,1,1\n"
    report = qproof.json(*learn(model, step=1, explore=None, softmax=0.5, updates="1e5"))
    assert final(report)["episode_reward"] == pytest.approx(1 / (1 + math.exp(-2)), abs=0.002)


@pytest.mark.parametrize(("start", "value"), [(None, 0.1), ("0,1", 0.5)])
def test_episodes_start_as_the_file_says(qproof, learn, start, value):
    table = {s: {0: [[1, s, s, True]]} for s in (0, 1)}
    model = json.dumps({"P": table, "start": {0: 0.9, 1: 0.1}})
    done = qproof(*learn(model, start=start, updates="1e5"), "--json")
    report = json.loads(done.stdout)
    assert done.stderr == ""
    assert report["optimal_value"] == pytest.approx(value)
    assert final(report)["policy_value"]["mean"] == pytest.approx(value)
    assert final(report)["episode_reward"] == pytest.approx(value, abs=0.003)


def test_the_figures_of_costs_are_those_of_the_negated_rewards(qproof, learn):
    model = LOOP + "s,leave,s,1,1.5,1\n"
    negated = model.replace("1,1,0", "1,-1,0").replace("1.5", "-1.5")
    costs = qproof.json(*learn(model, minimize=True, updates=1))
    rewards = qproof.json(*learn(negated, updates=1))
    assert costs["optimal_value"] == -rewards["optimal_value"] == pytest.approx(1.5)
    assert final(costs)["episode_reward"] == -final(rewards)["episode_reward"] > 0
    cost, value = final(costs)["policy_value"], final(rewards)["policy_value"]
    assert (cost["mean"], cost["q05"]) == (-value["mean"], -value["q95"])
    assert cost["q05"] < cost["q95"]


@pytest.mark.parametrize(("minimize", "chance"), [(None, 0.7), (True, 0.2)])
def test_the_value_of_reaching_is_a_chance(qproof, learn, minimize, chance):
    rows = [f"s,{p},won,{p},5,0\ns,{p},lost,{1 - p:.1f},5,0\n" for p in (0.2, 0.7)]
    options = {"gamma": 1, "reach": "won", "start": "s", "explore": 1, "minimize": minimize}
    report = qproof.json(*learn(HEADER + "".join(rows), updates="1e5", **options))
    assert report["optimal_value"] == pytest.approx(chance)
    assert final(report)["policy_value"]["mean"] == pytest.approx(chance)
    assert final(report)["episode_reward"] == pytest.approx(0.45, abs=0.003)


def test_a_policy_that_never_ends_is_worth_minus_infinity(qproof, learn):
    model = HEADER + "s,wait,s,1,-1,0\ns,go,s,1,-1,1\n"
    arguments = learn(model, gamma=1, start="s", step=0, ties="first")
    assert set(final(qproof.json(*arguments))["policy_value"].values()) == {None}
    assert "is worth -inf" in qproof(*arguments).stdout


def test_fractions_decide_a_loop_that_doubles_cannot(qproof, learn):
    loop = "s,spin,t,1,0.1,0\nt,spin,u,1,0.2,0\nu,spin,s,1,-0.30000000000000000001,0\n"
    model = HEADER + "far,gain,far,1,1,0\n" + loop + "s,go,s,1,2,1\n"
    report = qproof.json(*learn(model, gamma=1, start="s"))
    assert report["optimal_value"] == pytest.approx(2)
    gaining = model.replace("30000000000000000001", "29999999999999999999")
    assert "gains without limit" in qproof.refuses(*learn(gaining, gamma=1, start="s"))


def test_a_start_that_matters_is_asked_for(qproof, learn):
    assert "--start" in qproof.refuses(*learn(CHAIN))


def test_a_model_too_uneven_to_sample_is_refused(qproof, learn):
    actions = "".join(f"s,{a},s,1,0,0\n" for a in range(9999))
    outcomes = "".join(f"s,long,s,1e-4,{r},0\n" for r in range(10_000))
    message = qproof.refuses(*learn(HEADER + actions + outcomes))
    assert "3.0 GiB" in message
    assert 'State "s" has 10000 actions, and one has 10000 outcomes' in message


def test_a_slow_walk_is_solved_before_it_is_measured(qproof, learn):
    model = walk(6000, 0.6, 0.5, 1)
    report = qproof.json(*learn(model, gamma=0.9999, start=3000, updates=1))
    solved = qproof.json("solve", "model.csv", "--gamma=0.9999")
    assert report["error_bound"] < 1e-8
    assert means(report) == [pytest.approx(solved["states"]["5999"]["value"], abs=2e-8)]
    assert optimal(report) == [0]


def test_a_long_chain_is_solved_before_it_is_measured(qproof, learn):
    states, gamma = 100_000, 0.99999
    rows = "".join(f"{s},go,{s + 1},1,1,0\n" for s in range(states))
    report = qproof.json(*learn(HEADER + rows, gamma=gamma, start=0, updates=1, step=0))
    assert means(report) == [pytest.approx((1 - gamma**states) / (1 - gamma), rel=1e-6)]


@pytest.mark.parametrize(
    ("model", "gamma"),
    [
        (HEADER + "s,stay,s,1,1e308,0\n", 0.9),
        (HEADER + "a,go,b,0.3,1,0\na,go,a,0.7,0,0\nb,go,a,1,0.1,0\n", "0.999999999999999"),
    ],
    ids=["overflow", "rounding"],
)
def test_nothing_is_measured_against_unknown_values(qproof, learn, tmp_path, model, gamma):
    arguments = learn(model, gamma=gamma, updates=1, csv="out.csv")
    report = qproof.json(*arguments)
    assert (report["doubt"], report["optimal_value"], optimal(report)) == ("values", None, [None])
    assert set(report["checkpoints"][0]["error"].values()) == {None}
    assert (tmp_path / "out.csv").read_text().splitlines()[1].startswith("1,32,,,,,,0,")
    text = qproof(*arguments).stdout
    assert text.splitlines()[3].split()[-4:] == ["unknown"] * 4
    assert "cannot be measured" in text


def test_no_policy_is_called_optimal_where_the_bound_hides_a_gap(qproof, learn):
    model = HEADER + "s,go,t,1,1,0\ns,quit,s,1,-1,1\nt,a,t,1,1e-30,1\nt,b,t,1,2e-30,1\n"
    arguments = learn(model, start="s", step=1)
    report = qproof.json(*arguments)
    assert (report["doubt"], optimal(report)[-1]) == ("gaps", None)
    assert means(report)[-1] < 1e-8
    assert "cannot separate" in qproof(*arguments).stdout


def test_actions_that_tie_by_symmetry_leave_no_doubt(qproof, learn):
    side, moves, rows = 12, [(1, 0), (0, 1), (-1, 0), (0, -1)], []
    for x, y, a in itertools.product(range(side), range(side), range(4)):
        for turn, chance in [(0, 0.8), (1, 0.1), (3, 0.1)]:
            dx, dy = moves[(a + turn) % 4]
            u, v = (min(max(z, 0), side - 1) for z in (x + dx, y + dy))
            rows.append(f"{x}_{y},{a},{u}_{v},{chance},-1,{int(u == v == side - 1)}\n")
    report = qproof.json(*learn(HEADER + "".join(rows), gamma=0.9, start="0_0", updates=1))
    assert report["doubt"] is None


def test_costs_are_learnt_as_costs(qproof, learn):
    # Staying costs 1 + 3/4, and leaving 3/2.
    report = qproof.json(*learn(minimize=True, initial=2, step=0, updates=1))
    assert means(report) == [pytest.approx(0.5)]
    assert optimal(qproof.json(*learn(minimize=True, updates="1e5")))[-1] == 1


def test_a_shortest_path_model_is_learnt_without_a_discount(qproof, learn):
    model = HEADER + "s,wait,s,1,-1,0\ns,go,t,1,-1,0\nt,go,t,1,5,1\n"
    report = qproof.json(*learn(model, gamma=1, start="s", step=1))
    assert means(report)[-1] < 1e-8
    assert (report["doubt"], optimal(report)[-1]) == (None, 1)


def test_a_loop_that_ties_with_the_best_action_is_not_called_optimal(qproof, learn):
    model = HEADER + "s,stay,s,1,0,0\ns,go,won,0.5,0,0\ns,go,lost,0.5,0,0\n"
    arguments = learn(model, gamma=1, reach="won", start="s", step=0, initial=0.25, updates=1)
    report = qproof.json(*arguments)
    assert means(report) == [pytest.approx(0.25)]
    assert (report["doubt"], optimal(report)) == ("loops", [None])


@pytest.mark.parametrize(
    ("reward", "says"), [(1, '"spin"'), (-1, 'state "pit" has an infinite value')]
)
def test_a_model_without_finite_values_is_refused(qproof, learn, reward, says):
    model = HEADER + f"far,go,s,1,0,0\ns,go,pit,1,0,0\npit,spin,pit,1,{reward},0\n"
    assert says in qproof.refuses(*learn(model, gamma=1, start="s"))


@pytest.mark.parametrize(
    "options",
    [
        {"step": "1 - t/1000"},
        {"step": "1 - n/1000"},
        {"step": "1 - k/2"},
        {"step": "0.05/(1 + (t - 1 - 10*(k-1))*0.005)", "horizon": 10},
        {"explore": "sqrt(1000 - t)"},
    ],
)
def test_counts_that_no_run_reaches_are_not_refused(qproof, learn, options):
    assert means(qproof.json(*learn(LOOP, **options)))[-1] < 2


def test_overflow_is_reported(qproof, learn):
    arguments = learn(LOOP, step=9, runs=3)
    last = qproof.json(*arguments)["checkpoints"][-1]
    assert last["error"] == {"mean": None, "median": None, "q05": None, "q95": None}
    assert (last["overflowed_runs"], last["optimal_policy_fraction"]) == (3, 0)
    done = qproof(*arguments)
    assert "inf" in done.stdout
    assert "3 of 3 runs had overflowed" in done.stderr


def test_the_csv_file_holds_the_checkpoints(qproof, learn, tmp_path):
    report = qproof.json(*learn(csv="out.csv"))
    with (tmp_path / "out.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert [float(row["error_mean"]) for row in rows] == means(report)
    assert float(rows[-1]["policy_value_q05"]) == final(report)["policy_value"]["q05"]
    assert float(rows[-1]["episode_reward"]) == final(report)["episode_reward"]
    assert float(rows[-1]["optimal_value"]) == report["optimal_value"]


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"gamma": 1.5}, "--gamma"),
        ({"step": "1 - t/1e14", "updates": "1e15"}, "t = 100000000000001"),
        ({"step": "1 - n/100"}, "n = 101"),
        ({"step": "1/(n-1)"}, "n = 1"),
        ({"step": "1 - t/500"}, "negative"),
        ({"step": "1/"}, "1/"),
        ({"explore": "sqrt(5-t)"}, "sqrt(5-t)"),
        ({"explore": None}, "--softmax"),
        ({"softmax": 1}, "only one"),
        ({"explore": None, "softmax": "sqrt(5-t)"}, "temperature"),
        ({"explore": None, "softmax": "sqrt(1e14-t)", "updates": "1e15"}, "t = 100000000000001"),
        ({"ties": "last"}, "random or first"),
        ({"truncation": ""}, "--truncation"),
        ({"rule": "td"}, "q-learning or sarsa"),
        ({"runs": 0}, "--runs"),
        ({"runs": "1e12"}, "10000000"),
        ({"updates": "1.5"}, "--updates"),
        ({"updates": "1e19"}, "updates"),
        ({"threads": -1}, "--threads"),
        ({"initial": "nan"}, "--initial"),
        ({"start": "nowhere"}, "nowhere"),
    ],
)
def test_bad_input_leaves_an_earlier_file(qproof, learn, tmp_path, options, says):
    (tmp_path / "out.csv").write_text("earlier")
    assert says in qproof.refuses(*learn(csv="out.csv", **options))
    assert (tmp_path / "out.csv").read_text() == "earlier"


@pytest.mark.parametrize("path", ["./model.csv", "missing/out.csv", ".", "model.csv/x"])
def test_a_file_that_cannot_be_written_is_refused_first(qproof, learn, tmp_path, path):
    assert "cannot write" in qproof.refuses(*learn(csv=path, updates="1e15"))
    assert (tmp_path / "model.csv").read_text() == CHOICE


def close_output():
    os.close(1)


def close_input_and_output():
    os.closerange(0, 2)


def close_the_reader_of_the_output():
    reader, writer = os.pipe()
    os.dup2(writer, 1)
    os.close(reader)


def limit_the_size_of_files():
    resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))


@pytest.mark.parametrize(
    ("mishap", "replaced"),
    [
        (close_output, True),
        (close_input_and_output, True),
        (close_the_reader_of_the_output, True),
        (limit_the_size_of_files, False),
    ],
)
def test_a_result_file_is_replaced_whole_or_not_at_all(qproof, learn, tmp_path, mishap, replaced):
    qproof(*learn(csv="whole.csv"))
    (tmp_path / "out.csv").write_text("earlier")
    done = subprocess.run(
        [qproof.path, *learn(csv="out.csv")],
        cwd=tmp_path,
        capture_output=True,
        preexec_fn=mishap,
        check=False,
    )
    assert done.returncode != 0
    expected = (tmp_path / "whole.csv").read_text() if replaced else "earlier"
    assert (tmp_path / "out.csv").read_text() == expected
    assert {path.name for path in tmp_path.iterdir()} == {"model.csv", "out.csv", "whole.csv"}


def test_no_progress_goes_to_a_pipe(qproof, learn):
    assert qproof(*learn(start="s", runs=1, updates="3e7")).stderr == ""


def test_ctrl_c_keeps_the_finished_checkpoints(qproof, learn, tmp_path):
    terminal, its_other_end = pty.openpty()
    arguments = learn(start="s", updates="1e15", csv="out.csv")
    with subprocess.Popen(
        [qproof.path, *arguments, "--json"],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=its_other_end,
    ) as process:
        os.close(its_other_end)
        try:
            while b"%" not in os.read(terminal, 1000):
                pass
            process.send_signal(signal.SIGINT)
            report = json.loads(process.communicate(timeout=60)[0])
        finally:
            process.kill()
            os.close(terminal)
    assert (process.returncode, report["interrupted"]) == (130, True)
    kept = report["checkpoints"]
    assert kept == qproof.json(*learn(updates=kept[-1]["updates"]))["checkpoints"]
    assert len((tmp_path / "out.csv").read_text().splitlines()) == len(kept) + 1
