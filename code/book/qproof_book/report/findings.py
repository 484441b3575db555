"""Runs the command on the setup. Every number of the report comes from here."""

import hashlib
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NotRequired, TypedDict

from ..build import BuildError
from ..results import Result
from .request import Request

NOTICE = "qproof: note: "
# A race costs some forty ensembles, so a long run gets the advice for this many updates.
MOST_TUNED = 1_000_000


class Assumption(TypedDict):
    name: str
    label: str
    status: str
    evidence: str
    counterexample: str | None
    advice: str | None
    options: str | None


class Gap(TypedDict):
    gap: float | None
    state: str | None
    action: str | None
    error_bound: float | None
    ties: int


class Visits(TypedDict):
    visits: float
    enough: bool
    estimated: bool


class Overshoot(TypedDict):
    until: float | None
    options: str | None


class Samples(TypedDict):
    variables: list[str]
    values: list[tuple[float, float | None]]


class Audit(TypedDict):
    theorem: str | None
    shortfall: str | None
    remedied: dict[str, str] | None
    assumptions: list[Assumption]
    reachable_states: int
    other_states: list[str]
    smallest_action_gap: Gap | None
    to_forget_a_digit: Visits | None
    steps_above_one: Overshoot | None
    size: dict[str, int]
    samples: dict[str, Samples]


class Checkpoint(TypedDict):
    updates: int
    error: dict[str, float | None]
    policy_value: dict[str, float | None] | None


class Learning(TypedDict):
    runs: int
    seed: int
    optimal_value: float | None
    error_bound: float | None
    checkpoints: list[Checkpoint]


class Candidate(TypedDict):
    step: str
    explore: NotRequired[str]
    softmax: NotRequired[str]
    theorem: str | None
    policy_value: float | None
    error: float | None


class Tuning(TypedDict):
    candidates: list[Candidate]
    yours: Candidate
    optimal_value: float | None
    raced: int
    updates: int
    runs: int


class Checks(TypedDict):
    passed: bool
    checks: list[Result]


@dataclass
class Findings:
    """There may be only the audit, if the model has no Q*."""

    request: Request
    digest: str
    commands: list[list[str]]
    notices: list[str]
    audit: Audit
    learning: Learning | None
    tuning: Tuning | None
    checks: Checks | None

    def save(self, folder: Path) -> None:
        folder.mkdir()
        outputs = {
            "audit": self.audit,
            "learn": self.learning,
            "tune": self.tuning,
            "check": self.checks,
        }
        for name, output in outputs.items():
            if output:
                (folder / f"{name}.json").write_text(json.dumps(output, indent=1), "utf-8")


def well_posed(audit: Audit) -> bool:
    return any(a["name"] == "discount" and a["status"] == "holds" for a in audit["assumptions"])


def gather(qproof: Path, request: Request) -> Findings:
    commands: list[list[str]] = []
    notices: list[str] = []

    def ask(words: list[str], *extras: str) -> Any:
        subcommand, *options = words
        print(f"Running qproof {subcommand}", flush=True)
        command: list[Path | str] = [qproof, subcommand, "--json", *extras, *options]
        done = subprocess.run(command, capture_output=True, check=False)
        said = done.stderr.decode(errors="backslashreplace").strip()
        if done.returncode not in (0, 1):  # With 1, the answer is no.
            raise BuildError(said or f"qproof {subcommand} ended with status {done.returncode}")
        commands.append(["qproof", *words])
        notices.extend(line.removeprefix(NOTICE) for line in said.split("\n") if line)
        return json.loads(done.stdout)

    audit: Audit = ask(request.words_for("audit"), "--samples")

    def ask_if_solvable(words: list[str]) -> Any:
        try:
            return ask(words)
        except BuildError as refusal:
            if well_posed(audit):
                raise
            notices.append(str(refusal).removeprefix("qproof: "))
            return None

    learning, tuning = ask_if_solvable(request.words_for("learn")), None
    if learning and learning["optimal_value"] is not None:
        updates = min(learning["checkpoints"][-1]["updates"], MOST_TUNED)
        words = request.words_for("tune", without=("--updates", "--csv"))
        tuning = ask_if_solvable([*words, "--updates", str(updates)])
    checks = ask_if_solvable(request.words_for("check"))
    with Path(request.model).open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    distinct = list(dict.fromkeys(notices))
    return Findings(request, digest, commands, distinct, audit, learning, tuning, checks)
