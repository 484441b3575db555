"""What the HTML shows beside a statement, and that it stays current."""

import re
import zipfile

import pytest
from tiny_book import CHECK, parse, result, words

from qproof_book import build, mathematics
from qproof_book.results import read_results


def test_the_card_says_what_the_check_found(tiny):
    card = tiny.html().select_one(".qp-proof + .qp-card")
    assert [words(row.get_text(" ")) for row in card.select(".qp-finding")] == [
        "holds α ≤ 2 exact, 1,200 cases, worst margin 1 (1 ≤ 2)",
        "refuted Negative control: α ≤ 0 1 ≤ 0; α = 1",
    ]
    assert "qproof check first --seed 7" in words(card.text)
    assert card.select_one("details pre").text == CHECK


def test_punctuation_stays_with_its_formula(tiny):
    tiny.edit("proof/one.md", "# One\n", "# One\n\n*a*, and $b$, and $c$\n")
    tied = tiny.html().select_one(".qp-tied")
    assert (tied.text, tied.parent.text) == ("b,", "a, and b, and c")


def test_the_card_and_the_reference_link_to_each_other(tiny):
    (link,) = tiny.html().select(".qp-calls a")
    page, anchor = link["href"].split("#")
    reference = parse(tiny.root / "build/book/html/proof" / page)
    back = reference.find(id=anchor).find_next("dd").a
    assert (words(back.text), back["href"]) == ("Lemma 1.1", "../../proof/one.html#first")


def test_a_result_uses_the_assumption_that_it_states_but_no_result_that_it_mentions(tiny):
    tiny.edit("proof/one.md", "# One\n", "# One\n\n:::{assumption}\n:label: small\nSmall.\n:::\n")
    tiny.edit("proof/one.md", "It holds", "Under {ref}`small`, as in {ref}`second`, it holds")
    assert [words(line.text) for line in tiny.html().select(".qp-neighbours")] == [
        "Used by Lemma 1.2.",
        "Uses Assumption 1.1. Used by Theorem 2.1.",
    ]


def test_neighbours_and_graph_come_from_the_proofs(tiny):
    assert words(tiny.html().select_one(".qp-neighbours").text) == "Used by Theorem 2.1."
    two = parse(tiny.root / "build/book/html/proof/two.html")
    assert words(two.select_one(".qp-neighbours").text) == "Uses Lemma 1.1."
    assert [edge.title.text for edge in two.select(".qp-graph .edge")] == ["first->second"]
    assert [a["xlink:href"] for a in two.select(".qp-graph a")] == ["one.html#first", "#second"]


def test_a_statement_has_a_tag_a_citation_and_an_edition(tiny):
    page = tiny.html()
    assert r"\cite[Lemma~1.1, tag \texttt{first}]{qproof}" in page.select_one(".qp-cite").text
    assert "Version 4.5.6, commit unknown, checks run with seed 7" in page.text
    assert (
        parse(tiny.root / "build/book/html/tag/first.html").a["href"] == "../proof/one.html#first"
    )


def test_a_label_is_its_anchor_even_under_a_section_of_that_name(tiny):
    tiny.edit("proof/one.md", "# One\n", "# One\n\n## First\n")
    (anchored,) = tiny.html().select("#first")
    assert "qp-statement" in anchored["class"]


def test_numbers_on_other_pages_follow_an_edit(tiny):
    def shown():
        page = tiny.html("proof/two")
        return words(page.select_one(".qp-proof").text), page.select_one(".qp-statement .math").text

    proof, restated = shown()
    assert proof == "Proof. By Lemma 1.1 and (1.1)."
    assert "(1.1)" in restated
    tiny.edit("proof/one.md", "# One\n", "# One\n\n:::{remark}\n$$\n0\n$$ (eq-new)\n:::\n")
    proof, restated = shown()
    assert proof == "Proof. By Lemma 1.2 and (1.2)."
    assert "(1.2)" in restated


def test_pages_follow_new_results(tiny):
    drawing = tiny.root / "build/book/html/_figures/first--curve-1.svg"
    assert "It ends at 0.1235." in tiny.html().text
    before = drawing.read_text()
    figures = result("first")["figures"]
    figures["curve"]["panels"][0]["series"][0]["rows"].append([4, 9])
    tiny.set_result("first", measures={"end": 2.5e-7}, figures=figures)
    assert "It ends at 2.5 × 10⁻⁷." in words(tiny.html().text)
    assert drawing.read_text() != before


def test_text_from_a_result_stays_text(tiny):
    text = "<script>x</script> *a* `b` {ref}`c` &amp;"
    tiny.set_result("first", claims=[result("first")["claims"][0] | {"text": text}])
    assert tiny.html().select_one(".qp-claim").text == text


def test_the_card_says_when_only_a_step_is_tested(tiny):
    tiny.set_result("first", only_step="the bound on x_n")
    head = words(tiny.html().select_one(".qp-cardhead").text)
    assert head.endswith("a step of the proof, not the conclusion: the bound on xn.")
    two = parse(tiny.root / "build/book/html/proof/two.html")
    assert "step" not in two.select_one(".qp-cardhead").text


@pytest.mark.parametrize(
    ("tex", "reason"),
    [(r"\undefined", "Undefined control sequence"), ("x^1^2", "Double exponent")],
)
def test_a_broken_formula_fails_every_build(tiny, capfd, tex, reason):
    tiny.edit("proof/one.md", "# One\n", f"# One\n\n${tex}$\n")
    for _ in range(2):
        with pytest.raises(build.BuildError):
            tiny.html()
        assert f"one.md:3: WARNING: the formula {tex} is broken: {reason}" in capfd.readouterr().err


def test_formulas_are_typeset_once_and_need_no_script(tiny, monkeypatch):
    first = tiny.html().select("mjx-container")
    monkeypatch.delattr(mathematics.Typesetter, "start")
    assert tiny.html().select("mjx-container") == first
    assert [formula.math.text for formula in first] == ["1≤2.", "2≤3.", "3≤4."]


def test_a_figure_has_a_stable_anchor_its_files_and_panels_in_words(tiny):
    (panel,) = result("first")["figures"]["curve"]["panels"]
    panels = [panel, panel | {"title": "Late", "y": r"$\|Q_{t+1} - Q^*\|$"}]
    tiny.set_result("first", figures={"curve": {"panels": panels}})
    figure = tiny.html().select_one("figure#figure-first-curve")
    assert [image["alt"] for image in figure.select("img")] == [
        "(a) Plot of error against n, showing α",
        "(b) Late. Plot of ‖Q_(t+1) - Q^*‖ against n, showing α",
    ]
    folder = tiny.root / "build/book/html/proof"
    pdf, svg, data = ((folder / a["href"]).read_bytes() for a in figure.select(".qp-files a"))
    assert pdf.startswith(b"%PDF")
    assert b"(b) Late" in svg
    assert data.splitlines()[-1] == rb"2,1,$\alpha$,line,3,0.5,,,,"


def test_each_figure_of_the_book_has_a_stable_anchor_and_its_files(html):
    figures = [figure for page in html.glob("proof/*.html") for figure in parse(page)("figure")]
    assert len(figures) > 50
    for figure in figures:
        assert figure["id"].startswith("figure-")
        assert len(figure.select(".qp-files a")) == 3, figure["id"]
        assert not re.search(r"\b(Left|Right):|[oO]n the (left|right)\b", figure.figcaption.text)


def test_no_title_or_axis_of_the_book_has_a_raw_exponent_or_counts_steps(built):
    figures = [f for r in read_results(built / "results").values() for f in r["figures"].values()]
    labels = [panel[part] for f in figures for panel in f["panels"] for part in ("title", "x", "y")]
    assert len(labels) > 100
    outside_tex = (re.sub(r"\$.*?\$", "", label) for label in labels)
    assert [text for text in outside_tex if re.search(r"[_^]|\bsteps?\b(?! size)", text)] == []


def test_the_folder_holds_the_talks_and_the_kit_once_they_are_built(tiny):
    tiny.write("docs/slides/talk.tex", "")
    offers = "{built}`Talk <slides/talk.pdf>`, {built}`kit <kit.zip>`"
    tiny.edit("index.md", "# Tiny\n", f"# Tiny\n\n{offers}\n")
    offered = tiny.html("index").select_one("article p")
    assert (offered.text, offered.a) == ("Talk, kit", None)
    tiny.write("build/slides/talk.pdf", "The talk.")
    tiny.write("build/kit/qproof.sty", "The package.")
    links = tiny.html("index").select_one("article p")("a")
    talk, kit = (tiny.root / "build/book/html" / link["href"] for link in links)
    assert talk.read_text() == "The talk."
    assert zipfile.Path(kit, "kit/qproof.sty").read_text() == "The package."


def test_a_later_build_has_the_rules_that_an_earlier_one_left_out(tiny):
    styles = tiny.root / "build/book/html/_static/styles"

    def has_rules():
        rules = "".join(sheet.read_text("utf-8") for sheet in styles.glob("[pm]*.css"))
        return [".admonition.seealso" in rules, "mjx-c1D701" in rules]

    tiny.html()
    assert has_rules() == [False, False]
    tiny.edit("proof/one.md", "# One\n", "# One\n\n:::{seealso}\n$\\zeta$\n:::\n")
    tiny.html()
    assert has_rules() == [True, True]


def test_a_plus_that_continues_a_row_is_spaced_as_a_sum(tiny):
    tiny.edit("proof/one.md", r"1 \le 2.", r"\begin{aligned} a &= b \\ &\quad + c \end{aligned}")
    assert tiny.html().select("mjx-mtr")[-1].select("mjx-mo")[-1]["space"] == "3"
