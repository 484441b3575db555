"""How numbers and findings are put into words, on cards and in the kit alike."""

import math
import re

from .results import Claim, Result

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
RELATIONS = {"<=": "≤", "<": "<"}
WITNESS_LENGTH = 120
INSTANCE_LENGTH = 48
UNMEASURED = "the claim is false"  # What Trial::holds says. Under a theorem it would alarm.


def number(value: float | None, spec: str = "") -> str:
    """Four significant digits, or the whole integer part, unless `spec` says otherwise."""
    if value is None or not math.isfinite(value):
        return "not finite"
    if spec.endswith("d"):
        value = round(value)
    elif not spec:
        in_full = value == round(value) or abs(value) >= 1000
        spec = ",.0f" if in_full and abs(value) < 1e10 else ".4g"
    return in_print(format(value + 0, spec))


def in_print(numeral: str) -> str:
    """With a true minus sign, and a power of ten in place of an exponent."""
    digits, _, exponent = numeral.partition("e")
    digits = digits.replace("-", "−")
    if not exponent:
        return digits
    power = "10" + str(int(exponent)).translate(SUPERSCRIPTS)
    return power if digits == "1" else f"{digits}\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}{power}"


def numbers_in_print(text: str) -> str:
    numeral = r"(?<![\w.)])-?\d+(\.\d+)?(e[-+]?\d+)?(?!\w)"
    return re.sub(numeral, lambda found: in_print(found[0]), text)


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def worst_margin(claim: Claim) -> str:
    """Empty for a claim that only tests equalities."""
    worst = claim["worst"]
    if not worst or worst["relation"] == "=":
        return ""
    return f"worst margin {number(worst['margin'], '.3g')}"


def claim_details(claim: Claim) -> str:
    details = [claim["kind"], count(claim["cases"], "case")]
    worst = claim["worst"]
    if worst and (margin := worst_margin(claim)):
        left, right = number(worst["left"]), number(worst["right"])
        details.append(f"{margin} ({left} {RELATIONS[worst['relation']]} {right})")
    if claim["false_alarm"]:
        details.append(f"false alarm ≤ {number(claim['false_alarm'], '.3g')}")
    return ", ".join(details)


def short_witness(witness: str) -> str:
    """The failed comparison and the start of its instance, without the place in the source."""
    text = re.sub(r", at \S+:\d+", "", witness, count=1).replace("<=", "≤")
    if len(text) <= WITNESS_LENGTH:
        return text
    return text[:WITNESS_LENGTH].rsplit(" ", 1)[0].rstrip(",;") + " …"


def rounded(text: str) -> str:
    """Each decimal fraction to four significant digits, or to its whole integer part."""
    decimal = r"(?<![\w.])\d+\.\d+(e[-+]?\d+)?(?![\w.])"
    return re.sub(decimal, lambda found: short_number(float(found[0])), text)


def short_number(value: float) -> str:
    return format(value, ".0f" if 1e3 <= value < 1e6 else ".4g")


def refutation(witness: str) -> str:
    """The comparison that refuted a negative control, and its instance if that is short."""
    comparison = short_witness(witness).partition("; ")[0]
    shorter, numerals = rounded(comparison), re.compile(r"[-+.\de]*\d")
    if comparison == UNMEASURED:
        comparison = "a counterexample was found"
    elif len(set(numerals.findall(shorter))) == len(set(numerals.findall(comparison))):
        comparison = shorter  # Unless the two sides would look the same.
    instance = rounded(witness.partition("; ")[2])
    shown = [comparison, instance] if 0 < len(instance) <= INSTANCE_LENGTH else [comparison]
    return numbers_in_print("; ".join(shown))


def totals(result: Result) -> str:
    refuted = sum(twin["refuted"] for twin in result["twins"])
    controls = count(refuted, "negative control")
    parts = [result["kind"], count(result["cases"], "case"), f"{controls} refuted"]
    if result["false_alarm"]:
        parts.append(f"false alarm ≤ {number(result['false_alarm'], '.3g')}")
    return ", ".join(parts)


def verdict(result: Result) -> str:
    return "Check passed" if result["passed"] else "Check failed"
