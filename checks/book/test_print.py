"""The PDF: the same numbers as the HTML, any text printed as text, and only outline fonts."""

import re
import subprocess

import pytest
from tiny_book import parse, result, words

from qproof_book import build, print_edition, unicode_tex


def poppler(*command):
    return subprocess.check_output(command, encoding="utf-8")


def compare_numbers(book):
    """Holds each number in the HTML against LaTeX's, and returns them by anchor."""
    aux = (book / "latex/qproof.aux").read_text(encoding="utf-8")
    latex = dict(re.findall(r"\\newlabel\{(?:equation:)?(.*?)\}\{\{(.*?)\}", aux))
    printed = words(poppler("pdftotext", book / "qproof.pdf", "-"))
    numbers = {}
    for path in (book / "html/proof").glob("*.html"):
        page = parse(path)
        for element in page.select("div.math[id], figure[id], table[id]"):
            shown = element.select_one(".eqno, .caption-number").text
            anchor = f"proof/{path.stem}:{element['id'].removeprefix('equation-')}"
            numbers[anchor] = re.search(r"\w+\.\d+", shown)[0]
            assert latex[anchor] == numbers[anchor], anchor
        for statement in page.select(".qp-statement[id]"):
            name = words(statement.select_one(".qp-name").text)
            title = statement.select_one(".qp-name + .qp-title")
            start = re.match("[A-Za-z]{0,3}", title.text)[0] if title else None
            assert (name if start is None else f"{name} ({start}") in printed
            numbers[f"proof/{path.stem}:{statement['id']}"] = name
    return numbers


def test_numbers_agree_although_solutions_move(tiny):
    tiny.html()
    build.pdf(tiny.root)
    numbers = compare_numbers(tiny.root / "build/book")
    assert numbers["proof/one:eq-solution"] == "1.2"
    assert numbers["proof/one:eq-after-solution"] == "1.3"
    assert numbers["proof/two:second"] == "Theorem 2.1"


def test_numbers_agree_throughout_the_book(built):
    assert "proof/theorem:q-learning-convergence" in compare_numbers(built / "book")


def test_the_book_has_no_bitmap_and_no_missing_glyph(built):
    pdf = built / "book/qproof.pdf"
    assert "Type 3" not in poppler("pdffonts", pdf)
    assert poppler("pdfimages", "-list", pdf).splitlines()[2:] == []
    assert re.findall(r"\[U\+\w+\]", poppler("pdftotext", pdf, "-")) == []


@pytest.mark.parametrize("log", ["latex/qproof", "latex-tutorial/tutorial", "latex-proof/proof"])
def test_nothing_runs_into_the_margin(built, log):
    said = (built / f"book/{log}.log").read_text(errors="replace")
    assert re.findall(r"Overfull \\hbox \((?:[5-9]|\d\d+)\..*", said) == []


def test_a_printed_card_is_one_paragraph_without_the_listing(tiny):
    printed = words(poppler("pdftotext", "-layout", build.pdf(tiny.root), "-"))
    assert "Check passed: first, exact, 1,200 cases. Holds: α ≤ 2 (worst margin 1)." in printed
    assert "refuted: α ≤ 0." in printed
    assert "successor" not in printed


def test_drawings_use_no_font_of_this_machine(tiny):
    build.pdf(tiny.root)
    for drawing, family in {"graph-second.pdf": "DejaVu", "first--curve.pdf": "STIX"}.items():
        fonts = poppler("pdffonts", tiny.root / "build/book/latex" / drawing).splitlines()[2:]
        assert fonts
        assert all(f"+{family}" in font for font in fonts)


def test_any_text_prints_in_claims_and_listings(tiny):
    commands = r"\input{x} $ % # & _ ^ ~ }{ ＼ｅｎｄ 漢 😀"
    blocks = [(0xA0, 0x180), (0x2F0, 0x400), (0x1D00, 0x1D70), (0x2000, 0x2300)]
    characters = [chr(code) for low, high in blocks for code in range(low, high)]
    characters += [*unicode_tex.SYMBOLS, *(b + m for b in "rαᾱ%" for m in unicode_tex.ACCENTS)]
    lines = [" ".join(characters[i : i + 8]) for i in range(0, len(characters), 8)]
    text = "\n".join([commands, "\x07\x1b\x7f", *lines])
    tiny.write("listed.txt", text)
    tiny.edit("proof/one.md", "# One\n", "# One\n\n```{literalinclude} ../listed.txt\n```\n")
    tiny.set_result("first", claims=[result("first")["claims"][0] | {"text": text}])
    printed = "".join(poppler("pdftotext", build.pdf(tiny.root), "-").split())
    assert printed.count(r"\input{x}$%#&_^~}{\end[U+6F22][U+1F600]") == 2


@pytest.mark.parametrize(
    ("rows", "joined"),
    [
        (r"a &= b \\ &\quad + c", "a = b + c"),
        (r"&a \\ &\qquad \le b", r"a \le b"),
        (r"&a \\ &\qquad \text{implies} \quad b", r"a \quad \text{implies} \quad b"),
        (r"a &= b, \\ c &= d", r"a = b, \qquad c = d"),
        (r"a &= b \\ c &= d", None),
        (r"a &= b, & c &= d, \\ e &= f, & g &= h", None),
    ],
)
def test_paper_joins_the_lines_that_a_phone_needs(rows, joined):
    line = print_edition.in_one_line(rf"\begin{{aligned}}{rows}\end{{aligned}}")
    assert (line and words(line)) == joined


@pytest.mark.parametrize(
    ("text", "tex"),
    [
        ("r̄", r"\={r}"),
        ("ẋ", r"\.{x}"),
        ("ᾱ", r"\ensuremath{\bar{\ensuremath{{\alpha}}}}"),
        ("xₙ⁻¹", r"x\textsubscript{n}\textsuperscript{\textminus{}}¹"),
        ("𝔼", r"\ensuremath{\mathbb{E}}"),
        ("＄", r"\$"),
    ],
)
def test_mathematical_unicode(text, tex):
    assert unicode_tex.escape(text) == tex
