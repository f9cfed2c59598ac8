import random

import numpy as np
import pytest

from puzzlecore import InputError
from puzzlecore.debruijn import generate, reference, shortest
from puzzlecore.debruijn._superstrings import overlaps, paths
from tests.support import vectors


def is_connected(words):
    reached, left = {words[0][1:]}, set(words)
    while touching := {word for word in left if {word[1:], word[:-1]} & reached}:
        reached |= {node for word in touching for node in (word[1:], word[:-1])}
        left -= touching
    return not left


def assert_holds(found, words):
    text = found.sequence * (len(words[0]) + 1 if found.cyclic else 1)
    for word, position in zip(words, found.positions.tolist(), strict=True):
        assert text.startswith(word, position)
        assert found.offsets[word] == position < len(found.sequence)


def assert_honest(words, cyclic, least):
    found = shortest(words, cyclic=cyclic)
    assert_holds(found, words)
    assert found.lower_bound <= least <= len(found.sequence)
    assert len(found.sequence) == least or not found.optimal
    assert found.optimal or not is_connected(words)
    return found


@pytest.fixture(params=["few", "as if many"])
def either_way(request, monkeypatch):
    if request.param == "as if many":
        monkeypatch.setattr(paths, "_FEW_WORDS", 0)
        monkeypatch.setattr(overlaps, "_WORTH_FILTERING", 0)


def test_known_answers(either_way):
    for case in vectors("superstrings"):
        assert_honest(case["words"], case["cyclic"], case["shortest"])


def test_few_words_that_are_not_connected_come_close_to_the_shortest():
    for case in vectors("superstrings"):
        found = shortest(case["words"], cyclic=case["cyclic"])
        assert len(found.sequence) <= 1.1 * case["shortest"]


@pytest.mark.parametrize("cases", [60, pytest.param(600, marks=pytest.mark.slow)])
def test_against_every_order_of_the_words(either_way, cases):
    rng = random.Random(cases)
    for _ in range(cases):
        n, letters, cyclic = (
            rng.randint(1, 5),
            rng.choice(["ab", "abc"]),
            rng.random() < 0.5,
        )
        words = ["".join(rng.choices(letters, k=n)) for _ in range(rng.randint(1, 6))]
        assert_honest(words, cyclic, reference.shortest_length(words, cyclic=cyclic))


@pytest.mark.parametrize(
    ("letters", "n"), [("01", 64), ("01", 65), ("ACGT", 31), ("ACGTN", 256), ("αβγ🙂", 40)]
)
def test_the_shuffled_words_of_a_text_give_it_back(letters, n):
    rng = random.Random(n)
    text = "".join(rng.choices(letters, k=6000))
    words = [text[i : i + n] for i in range(len(text) - n + 1)]
    words += words[::7]
    rng.shuffle(words)
    found = shortest(words)
    assert (found.sequence, found.optimal) == (text, True)
    assert_holds(found, words)


@pytest.mark.parametrize("cyclic", [False, True])
def test_many_rings_and_many_strangers(cyclic):
    rng = random.Random(1)
    cycles = ["".join(rng.choices("ACGT", k=rng.randint(1, 30))) for _ in range(300)]
    words = [(cycle * 21)[i : i + 20] for cycle in cycles for i in range(len(cycle))]
    words += ["".join(rng.choices("ACGT", k=20)) for _ in range(5000)]
    found = shortest(words, cyclic=cyclic)
    assert_holds(found, words)
    assert found.lower_bound < len(found.sequence) < 1.1 * found.lower_bound


def test_all_words_give_a_de_bruijn_sequence():
    words = np.array(reference.windows(generate(3, 8).tolist(), 8))
    assert reference.verify(shortest(words, cyclic=True).sequence.tolist(), 3, 8)
    assert len(shortest(words).sequence) == 3**8 + 7


@pytest.mark.parametrize(
    ("words", "sequence", "key"),
    [
        ({b"bc", b"ab"}, b"abc", b"bc"),
        (iter(["bc", "ab"]), "abc", "bc"),
        (np.array(["bc", "ab"]), "abc", "bc"),
        ([("go", "stop"), ["wait", "go"]], ["wait", "go", "stop"], ("go", "stop")),
        ([[7, 300], [0, 7]], [0, 7, 300], (7, 300)),
        (np.array([[-5, 2**40], [9, -5]]), [9, -5, 2**40], (-5, 2**40)),
        (np.array([[2, 1], [3, 2]], np.uint8)[:, ::-1], [1, 2, 3], (2, 3)),
    ],
)
def test_the_result_has_the_type_of_the_words(words, sequence, key):
    found = shortest(words)
    is_array = isinstance(found.sequence, np.ndarray)
    assert (found.sequence.tolist() if is_array else found.sequence) == sequence
    assert found.offsets[key] == 1


@pytest.mark.parametrize(
    ("words", "error", "message"),
    [
        ([], InputError, "no words"),
        (["abc", "abcd", "ab"], InputError, "'abc' has 3 symbols and 'abcd' has 4"),
        ([[1, 2], [3]], InputError, "one length"),
        ([""], InputError, "from 1 to 256"),
        (["a" * 257], InputError, "from 1 to 256"),
        (np.zeros((2, 2, 2), int), InputError, "one row"),
        ("abc", TypeError, "list of words"),
        (["ab", b"ab"], TypeError, "all be str"),
        (["ab", None], TypeError, "all be str"),
        ([["a", 1]], TypeError, "all strings or all integers"),
        ([1, 2], TypeError, "text or a list"),
        ([[0.5, 1]], TypeError, "integers"),
    ],
)
def test_bad_words_are_refused(words, error, message):
    with pytest.raises(error, match=message):
        shortest(words)


@pytest.mark.parametrize("cyclic", [False, True])
def test_repeated_words_are_counted(cyclic):
    rng = np.random.default_rng(0)
    for count in range(1, 40):
        words = rng.integers(2, size=(count, 4))
        assert shortest(words, cyclic=cyclic).repeated == count - len(set(map(tuple, words)))
