import pytest

from puzzlecore import InputError
from puzzlecore.debruijn import cyclic, cyclic_find
from tests.support import vectors


def value(field):
    if not isinstance(field, dict):
        return field
    if "hex" in field:
        return {"bytes": bytes, "bytearray": bytearray}[field["type"]].fromhex(field["hex"])
    return range(len(field["value"])) if field["type"] == "range" else field["value"]


@pytest.mark.parametrize("case", vectors("cyclic"))
def test_values_and_types_are_those_of_pwntools(case):
    function = {"cyclic": cyclic, "cyclic_find": cyclic_find}[case["op"]]
    arguments = {key: value(case[key]) for key in case.keys() - {"op", "result", "error"}}
    if case.get("error"):
        with pytest.raises(ValueError, match="make a pattern of"):
            function(**arguments)
    else:
        result, wanted = function(**arguments), value(case["result"])
        assert (type(result), result) == (type(wanted), wanted)


def test_unprintable_and_non_ascii_alphabets():
    assert cyclic_find(0, bytes.fromhex("deadbeef00")) == 621
    assert cyclic_find("βα", "αβγ", 2) == cyclic_find("βα".encode(), "αβγ", 2) == 2
    assert cyclic_find([20, 10], [10, 20, 30], 2) == cyclic_find(b"BA", bytearray(b"ABC"), 2) == 2
    assert cyclic_find([300, 97, 97, 97]) == -1


@pytest.mark.parametrize("alphabet", ["aab", b"aba", [1, 2, 1], ""])
def test_repeating_and_empty_alphabets_are_refused(alphabet):
    with pytest.raises(InputError, match="alphabet"):
        cyclic(3, alphabet)
    with pytest.raises(InputError, match="alphabet"):
        cyclic_find(b"aaaa", alphabet)
