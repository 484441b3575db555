"""Times commands and functions, and prints Markdown tables."""

import multiprocessing
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
QPROOF = Path(os.environ.get("QPROOF", ROOT / "build/bin/qproof"))
# A child of this process would inherit its peak memory; a child of GNU time does not.
GNU_TIME = Path(sys.prefix) / "bin/time"


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: str


def processor_time() -> float:
    """The time that this process and its finished children have spent computing."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


@dataclass(frozen=True)
class Bench:
    repeats: int
    clock: Callable[[], float]
    only: str

    def wants(self, title: str) -> bool:
        return self.only.lower() in title.lower()

    def once(self, work: Callable[[], object]) -> float:
        start = self.clock()
        work()
        return self.clock() - start

    def seconds(self, work: Callable[[], object]) -> float:
        return min(self.once(work) for _ in range(self.repeats))

    def process(self, *command: object) -> Run:
        """The whole process, which may exit 0 or 1."""
        with tempfile.NamedTemporaryFile("r") as peak:
            start = self.clock()
            done = subprocess.run(
                [GNU_TIME, "--quiet", "-f", "%M", "-o", peak.name, *map(str, command)],
                capture_output=True,
                encoding="utf-8",
                check=False,
            )
            seconds = self.clock() - start
            if done.returncode not in (0, 1) or not done.stdout:
                sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
            return Run(seconds, int(peak.read()) * 1024 / 1e6, done.stdout)

    def qproof_runs(self, *arguments: object) -> list[Run]:
        return [self.process(QPROOF, *arguments, "--json") for _ in range(self.repeats)]

    def qproof(self, *arguments: object) -> Run:
        return min(self.qproof_runs(*arguments), key=lambda run: run.seconds)


def within[T](seconds: float, work: Callable[[], T]) -> T | None:
    """Does the work in a child process, which is stopped after so long."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=lambda: sender.send(work()))
    child.start()
    result: T | None = receiver.recv() if receiver.poll(seconds) else None
    child.kill()
    child.join()
    return result


def table(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    print("|---" * len(columns) + "|", flush=True)


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def figure(value: float) -> str:
    """Three significant digits, without an exponent."""
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:.7f}".rstrip("0").rstrip(".")
