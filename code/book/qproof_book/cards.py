"""The card that says what a check found. It needs a result and nothing of the book."""

import re
from collections.abc import Set

from docutils import nodes

from . import wording
from .boxes import Box, box, formula, line, link, listed, span
from .formal import APPENDIX, Counterpart
from .results import Claim, Result, Twin

# Where docs/reading-a-check.md explains each term.
TERMS = {
    "exact|numeric|statistical": "term-kind",
    "cases?": "term-case",
    "worst margin": "term-case",
    "negative controls?": "term-negative-control",
    "false alarm": "term-false-alarm",
}


def card(result: Result, *footer: nodes.Node) -> Box:
    head = line(
        span("verdict", wording.verdict(result)), " ", span("totals", wording.totals(result))
    )
    made = box(
        "card",
        box("cardhead", head, *scope(result)),
        *map(claim_row, result["claims"]),
        *map(twin_row, result["twins"]),
        box("cardfoot", *footer),
    )
    made["classes"] = [] if result["passed"] else ["qp-failed"]
    return made


def link_terms(made: Box, labels: Set[str]) -> None:
    """Links each term to its explanation, where the card first uses it."""
    notes = [
        n for n in made.findall(nodes.inline) if n["classes"] in (["qp-totals"], ["qp-details"])
    ]
    for term, label in TERMS.items():
        texts = (text for note in notes for text in note.children if isinstance(text, nodes.Text))
        uses = ((text, found) for text in texts if (found := re.search(rf"\b({term})\b", text)))
        if label in labels and (use := next(uses, None)):
            text, found = use
            before, after = nodes.Text(text[: found.start()]), nodes.Text(text[found.end() :])
            text.parent.replace(text, [before, link(label, found[0]), after])


def compact_card(result: Result) -> Box:
    """For the printed book, whose checks have all passed: one paragraph, with no witnesses."""
    claims: list[nodes.Node] = [
        span("claim", *formula(claim["text"]), f" ({margin})" if margin else "")
        for claim in result["claims"]
        for margin in [wording.worst_margin(claim)]
    ]
    controls: list[nodes.Node] = [span("claim", *formula(t["name"])) for t in result["twins"]]
    text = line(span("verdict", wording.verdict(result)), " ", nodes.literal("", result["label"]))
    text += nodes.Text(f", {result['kind']}, {wording.count(result['cases'], 'case')}.")
    for lead, items in {"Holds:": claims, "Negative controls refuted:": controls}.items():
        text.extend(line(" ", span("lead", lead), " ", *listed(items, "; "), ".").children)
    return box("compactcard", text, *scope(result))


def scope(result: Result) -> list[nodes.paragraph]:
    if not (step := result.get("only_step")):
        return []
    text = f"It tests a step of the proof, not the conclusion: {step}."
    return [line(span("totals", *formula(text)))]


def formal_note(counterpart: Counterpart, coq: str | None, *source: nodes.Node) -> Box:
    """The foot of the card of a result that is also proved in Coq."""
    verdict = span("lead", "Proved in Coq, in part" if counterpart.in_part else "Proved in Coq")
    checked = f"checked by Coq {coq} in this build" if coq else "not rechecked in this build"
    name = nodes.literal("", counterpart.name)
    limit = ", for finitely many outcomes" if counterpart.finite_laws else ""
    text = line(verdict, " as ", name, f"{limit} (", link(APPENDIX), f"); {checked}.")
    return box("formal", text, *source)


def rerun_command(result: Result) -> nodes.literal:
    return nodes.literal("", f"qproof check {result['label']} --seed {result['seed']}")


def claim_row(claim: Claim) -> Box:
    details = wording.claim_details(claim)
    if claim["witness"]:
        details += f"; {wording.short_witness(claim['witness'])}"
    return row("holds" if claim["passed"] else "fails", claim["text"], details)


def twin_row(twin: Twin) -> Box:
    outcome = "refuted" if twin["refuted"] else "survives"
    details = wording.refutation(twin["witness"] or "")
    return row(outcome, f"Negative control: {twin['name']}", details)


def row(outcome: str, text: str, details: str) -> Box:
    claim = span("claim", *formula(text))
    made = box("finding", line(span("outcome", outcome), claim, span("details", details)))
    made["classes"] = [f"qp-{outcome}"]
    return made
