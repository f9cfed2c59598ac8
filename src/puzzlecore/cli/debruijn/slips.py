"""Notice an -a that was not meant character by character: a range, a list, or emoji."""

import re
import shlex
import unicodedata

_RANGE = re.compile(r"([^\W_])[-\u2013]([^\W_])")
_LISTS = (r"\w+(, ?\w+)+", r"[^,](, ?[^,])+", r"\w([; ] ?\w)+")
# Besides marks: the joiners, skin tones, the tags of flags, and Hangul's vowels and finals.
_EXTENDER = re.compile("[\u200c\u200d\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f\u1160-\u11ff]")
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")
_JOINER = "\u200d"
_LONGEST_SPELT_OUT = 100  # characters


def likely_meaning(letters: str) -> str | None:
    """Say what is amiss and what to type instead, or return None if nothing is."""
    clusters = _grapheme_clusters(letters)
    if compound := next((cluster for cluster in clusters if len(cluster) > 1), None):
        words = ",".join(cluster for cluster in clusters if cluster not in ", ")
        problem, meant = (
            f"{compound} is {len(compound)} characters",
            f"--words {shlex.quote(words)}",
        )
    elif any(re.fullmatch(pattern, listed := letters.strip("[]{}()")) for pattern in _LISTS):
        items = re.split(", ?" if "," in listed else "[; ]+", listed)
        problem, meant = "so is a separator", f"--words {shlex.quote(','.join(items))}"
        if all(len(item) == 1 for item in items):
            meant = f"-a {shlex.quote(''.join(items))}"
    elif re.fullmatch(r"\d+-\d\d+", letters):
        problem, meant = "it has no ranges", "-k, or --words with each number"
    elif (spelt := _RANGE.sub(_spelt_out, letters)) != letters:
        problem = "it has no ranges"
        meant = (
            f"-a {shlex.quote(spelt)}" if len(spelt) <= _LONGEST_SPELT_OUT else "to list them all"
        )
    else:
        return None
    return f"each character of -a is a symbol, and {problem}: you may want {meant}"


def _spelt_out(match: re.Match[str]) -> str:
    low, high = match.groups()
    is_range = low < high and unicodedata.category(low) == unicodedata.category(high)
    return "".join(map(chr, range(ord(low), ord(high) + 1))) if is_range else match[0]


def _grapheme_clusters(text: str) -> list[str]:
    """Split text into what a reader takes for single characters."""
    clusters: list[str] = []
    for character in text:
        extends = unicodedata.category(character).startswith("M") or _EXTENDER.match(character)
        if clusters and (
            extends or clusters[-1].endswith(_JOINER) or _FLAG.fullmatch(clusters[-1] + character)
        ):
            clusters[-1] += character
        else:
            clusters.append(character)
    return clusters
