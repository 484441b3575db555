"""The Coq statements on the page, and the driver that checks their proofs."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from tiny_book import parse, words

from qproof_book.build import BuildError
from qproof_book.formal import read_counterparts

ROOT = Path(__file__).parents[2]
STATEMENT = """(* Zero is
   itself. *)
(* book: first *)
Definition zero_statement :=
  0 = 0.
"""
THEOREM = "From QProof Require Import Statements.\nTheorem zero : zero_statement. {}\n"


@pytest.fixture
def formal(tiny):
    tiny.write("proof/formal/Statements.v", STATEMENT)
    tiny.write("proof/formal/Theorems.v", THEOREM.format("Proof. reflexivity. Qed."))
    for name in ("Makefile", "axioms.txt"):
        shutil.copy(ROOT / "proof/formal" / name, tiny.root / "proof/formal")
    tiny.edit("proof/two.md", "# Two\n", "(chapter-formal)=\n# Two\n\n:::{formal-status}\n:::\n")
    return tiny


def make(book):
    return subprocess.run(
        ["make", "-sC", book.root / "proof/formal"],
        env=os.environ | {"MAKEFLAGS": ""},
        capture_output=True,
        text=True,
        check=False,
    )


def test_the_card_the_map_and_the_status_follow_the_sources(formal):
    def shown():
        note = formal.html().select_one(".qp-card .qp-formal")
        return words(note.text), words(parse(formal.root / "build/book/html/proof/two.html").text)

    note, page = shown()
    assert "Proved in Coq as zero (" in note
    assert "(* Zero is itself. *) Definition zero_statement := 0 = 0." in note
    assert "not rechecked" in note
    assert "were not rechecked" in page
    assert "[Coq]" in page

    assert make(formal).returncode == 0
    note, page = shown()
    assert "checked by Coq" in note
    assert "checked every proof" in page

    formal.edit("proof/formal/Statements.v", "book:", "book, in part:")
    formal.edit("proof/formal/Statements.v", "(* Zero", "\nDefinition law := 0.\n\n(* Zero")
    note, page = shown()
    assert "Proved in Coq, in part as zero, for finitely many outcomes" in note
    assert "were not rechecked" in page


def test_a_marker_must_name_a_result(formal):
    formal.edit("proof/formal/Statements.v", "first", "third")
    with pytest.raises(BuildError):
        formal.html()


@pytest.mark.parametrize(
    ("proof", "message"),
    [
        ("Admitted.", "admit or assume"),
        ("Proof. apply Z.eq_refl. Qed.", "Error"),
        ("Require JMeq. Proof. apply JMeq.JMeq_eq. reflexivity. Qed.", "does not list"),
    ],
)
def test_the_driver_refuses_what_is_not_proved(formal, proof, message):
    assert make(formal).returncode == 0
    formal.write("proof/formal/Theorems.v", THEOREM.format(proof))
    done = make(formal)
    assert done.returncode != 0
    assert message in done.stdout + done.stderr
    assert not (formal.root / "build/formal/checked.txt").exists()


def test_a_misnamed_statement_cannot_go_unproved(formal):
    formal.write("proof/formal/Statements.v", STATEMENT + STATEMENT.replace("_statement", "_claim"))
    assert "NAME_statement" in make(formal).stdout
    assert not (formal.root / "build/formal/checked.txt").exists()


def test_the_main_theorems_have_counterparts():
    whole = {label for c in read_counterparts(ROOT) if not c.in_part for label in c.labels}
    assert {"asynchronous-convergence", "q-learning-convergence"} <= whole


def test_only_the_lemmas_about_sequences_are_free_of_finite_laws():
    free = [c.name for c in read_counterparts(ROOT) if not c.finite_laws]
    assert free == ["forgetting", "averaging"]
