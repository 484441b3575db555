"""A card shows what its check compares, and links it to the library and back."""

import json
import re

import pytest
from tiny_book import parse, result, words

from qproof_book.declarations import COMPARISON

LIBRARY = r"""/// \file
namespace qproof {
/// A sum.
struct Series {};
/// Adds one.
int successor(int n);
/// Adds some.
int successor(int n, int by, int times = 1);
}
"""
SHARED = """namespace qproof::checks {

struct Series {};

// Compares.
inline void is_small(Trial& trial, int n) {
  trial.at_most(successor(n, std::max(1, 2)), 3);

  Series series;
}

inline void is_large(Trial& trial, int n) { trial.below(3, successor(n)); }

}
"""


@pytest.fixture
def shared(tiny):
    tiny.write("code/include/qproof/tiny.hpp", LIBRARY)
    tiny.write("checks/lemmas/shared/small.hpp", f'#include "qproof/tiny.hpp"\n\n{SHARED}')
    source = '#include "lemmas/shared/small.hpp"\n\nQPROOF_CHECK("first") { run(is_small); }\n'
    tiny.write("checks/lemmas/one/first.cpp", source)
    for label in ("first", "second"):
        tiny.set_result(label)
    return tiny


def test_a_card_shows_the_shared_comparison_that_it_makes_and_no_other(shared):
    _, comparison = shared.html().select(".qp-source")
    assert comparison.summary.text == "The comparison, in checks/lemmas/shared/small.hpp"
    assert (
        comparison.pre.text == SHARED[SHARED.index("// Comp") : SHARED.index("\ninline void is_l")]
    )


def test_a_card_links_to_the_overload_that_it_calls_and_to_no_namesake(shared):
    (link,) = shared.html().select(".qp-calls a")
    page, anchor = link["href"].split("#")
    reference = parse(shared.root / "build/book/html/proof" / page)
    described = reference.find(id=anchor).find_next("dd")
    assert words(described.text) == "Adds some. Used in the check of Lemma 1.1."
    assert described.a["href"] == "../../proof/one.html#first"


def test_a_card_links_each_term_once(tiny):
    terms = "(term-case)=\nCases.\n\n(term-negative-control)=\nControls.\n"
    tiny.edit("proof/two.md", "# Two\n", f"# Two\n\n{terms}")
    links = tiny.html().select(".qp-card :is(.qp-totals, .qp-details) a")
    assert [(link.text, link["href"]) for link in links] == [
        ("cases", "two.html#term-case"),
        ("negative control", "two.html#term-negative-control"),
        ("worst margin", "two.html#term-case"),
    ]


def test_a_refuted_control_does_not_call_the_theorem_false(tiny):
    twin = result("first")["twins"][0] | {"witness": "the claim is false, at a.cpp:3; x = 0.123456"}
    tiny.set_result("first", twins=[twin])
    details = tiny.html().select_one(".qp-refuted .qp-details")
    assert details.text == "a counterexample was found; x = 0.1235"


@pytest.fixture(scope="module")
def cards(html):
    found = [card for page in html.glob("proof/*.html") for card in parse(page).select(".qp-card")]
    return {re.search(r"qproof check (\S+)", words(card.text))[1]: card for card in found}


def test_each_card_of_the_book_shows_the_line_that_refuted_its_controls(cards, built):
    assert len(cards) > 100
    sources = list(built.parent.glob("checks/lemmas/*/*.?pp"))
    for label, card in cards.items():
        listings = "".join(pre.text for pre in card.select(".qp-source pre"))
        assert COMPARISON.search(listings), label
        for twin in json.loads((built / f"results/{label}.json").read_bytes())["twins"]:
            name, number = re.search(r", at (\S+):(\d+)", twin["witness"]).groups()
            files = (path.read_text("utf-8").split("\n") for path in sources if path.name == name)
            lines = [line for file in files for line in file[int(number) - 1 : int(number)]]
            assert any(line in listings for line in lines), (label, name, number)


def test_each_card_of_the_book_is_short_and_explained(cards):
    for label, card in cards.items():
        details = " ".join(part.text for part in card.select(".qp-details"))
        assert "is false" not in details, label
        assert not re.search(r"\.0*[1-9]\d{6}", details), label
        assert len(card.select('a[href*="reading-a-check.html#term-"]')) >= 3, label


def test_the_reference_links_back_to_each_card_that_links_to_it(cards, html):
    reference = parse(html / "docs/api/index.html")
    targets = reference.select("dt [id]")
    described = {t["id"]: t.find_parent("dt").find_next_sibling("dd") for t in targets}
    for label, card in cards.items():
        for link in card.select(".qp-calls a"):
            back = described[link["href"].split("#")[1]].select(".qp-users a")
            assert label in [a["href"].split("#")[1] for a in back], (label, link.text)


def test_the_reference_links_to_every_result(cards, html):
    links = parse(html / "docs/api/index.html").select('article a[href*="proof/"]')
    assert cards.keys() - {link["href"].partition("#")[2] for link in links} == set()


def test_no_formula_runs_over_two_trailing_comments(pytestconfig):
    """Doxygen would keep the second comment's < as part of it."""
    headers = pytestconfig.rootpath.glob("code/include/qproof/*.hpp")
    lines = [line for header in headers for line in header.read_text("utf-8").splitlines()]
    assert [line for line in lines if "///<" in line and line.count(r"\f$") % 2] == []
