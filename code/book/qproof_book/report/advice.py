"""What to run: the schedules that won the race, beside the user's own."""

from collections.abc import Iterator

from docutils import nodes

from ..boxes import line
from ..wording import count, number
from .findings import Candidate, Tuning
from .parts import Citations, say, table, typed

SHOWN = 3


def advice(tuning: Tuning | None, cite: Citations) -> Iterator[nodes.Node]:
    if not (tuning and tuning["candidates"]):
        yield line("No schedules are advised: other ones alone cannot earn a guarantee here.")
        return
    best = tuning["candidates"][0]
    yield say(
        "For {}, use the step size {} and the exploration rate {}. They won a race among {} that "
        "the book guarantees. The table gives the value of the greedy policy from the start, whose "
        r"optimum is {}, and the error $\norm{Q - Q^*}$, as means of {}.",
        count(tuning["updates"], "update"),
        typed(best["step"]),
        typed(best["explore"]),
        count(tuning["raced"], "choice"),
        number(tuning["optimal_value"]),
        count(tuning["runs"], "fresh run"),
    )
    header = ("", "Step size", "Exploration", "Value", "Error", "Guaranteed by")
    places = enumerate(tuning["candidates"][:SHOWN], 1)
    rows = [row(str(place), candidate, cite) for place, candidate in places]
    rows.append(row("Yours", tuning["yours"], cite))
    yield table([[*map(line, header)], *rows], [9, 21, 26, 12, 13, 19])


def row(place: str, candidate: Candidate, cite: Citations) -> list[nodes.paragraph]:
    theorem, temperature = candidate["theorem"], candidate.get("softmax")
    return [
        line(place),
        line(typed(candidate["step"])),
        line("softmax ", typed(temperature)) if temperature else line(typed(candidate["explore"])),
        line(number(candidate["policy_value"])),
        line(number(candidate["error"])),
        line(cite(theorem) if theorem else "nothing"),
    ]
