import pytest

from puzzlecore import InputError
from puzzlecore.debruijn import DeBruijnSequence, read, reference, verify
from tests.support import saved_as


def parse_sequence(content, alphabet=None):
    with saved_as(content) as path:
        saved = read(path, alphabet=alphabet)
    return saved.symbols, list(saved.notes), saved.n


def spelt(k, n, separator, wrap=None):
    symbols = list(map(str, reference.generate(k, n)))
    lines = [symbols[i : i + (wrap or 10**9)] for i in range(0, len(symbols), wrap or 10**9)]
    return "\r\n".join(map(separator.join, lines)) + "\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("k", "n", "separator", "wrap"),
    [
        (k, n, s, wrap)
        for k, n in [(2, 8), (3, 2), (10, 2)]
        for s in ["", " ", ",", ", "]
        for wrap in [None, 1, 2, 4, 7]
    ]
    + [(k, n, s, wrap) for k, n in [(12, 2), (30, 1)] for s in " ,;\t" for wrap in [None, 1, 7]],
)
def test_files_as_people_save_them(encoding, k, n, separator, wrap):
    symbols, *_ = parse_sequence(spelt(k, n, separator, wrap).encode(encoding))
    assert list(map(int, symbols)) == reference.generate(k, n)


@pytest.mark.parametrize(
    ("text", "symbols"),
    [
        ("[0, 0, 1, 1]", "0011"),
        ("[0 0 1 1]", "0011"),
        ("array([0, 0, 1, 1], dtype=uint8)", "0011"),
        ("['a', 'a', 'b', 'b']", "aabb"),
        ("B(2,2), least:\n\n0011\n", "0011"),
        ("Report,mine\nMade,2026-01-01\n\n0,0,1,1\n", "0011"),
        ("```\n0011\n```\n", "0011"),
        ("Answer:\n```text\n0011\n```\n", "0011"),
        ("0.0, 0, 1.0e+00, １", [0, 0, 1, 1]),
        ("0000 1001 1010 1111", "0000100110101111"),
        ("red,red,tan,tan", ["red", "red", "tan", "tan"]),
        ("red red blue blue", ["red", "red", "blue", "blue"]),
    ],
)
def test_print_outs_groups_and_words(text, symbols):
    assert list(parse_sequence(text)[0]) == list(symbols)


@pytest.mark.parametrize(
    "text", ["B(2,3)\n00000000\n", "k=2, n=3\n00000000\n", "Mine, order 2\naaaa\n", "1011,1001"]
)
def test_pieces_that_all_differ_do_not_pass_for_order_one(text):
    assert not verify(parse_sequence(text)[0])


@pytest.mark.parametrize("text", ["[0, 0, 1, 1]", "['0', '0', '1', '1']", "B(2,2)\n0011\n"])
def test_layout_is_layout_with_a_given_alphabet_too(text):
    assert parse_sequence(text, "01")[0] == "0011"


def test_a_given_alphabet_may_hold_separators():
    assert parse_sequence("  ,,\n", " ,")[0] == "  ,,"


BITS, DNA = "00010111", "AACAGATCCGCTGGTT"


@pytest.mark.parametrize(
    ("text", "symbols"),
    [
        *((f"{DNA}\n{footer}\n", DNA) for footer in ("Length: 16", "n = 2", "Done", "Time: 0.12")),
        *(
            (f"{title}\n{DNA}\n", DNA)
            for title in ("Sequence", "My own sequence", ">order2", "k = 2")
        ),
        (f">chr1 test\n{DNA[:9]}\n{DNA[9:]}\n", DNA),
        *(
            (f"{title}\n{BITS}\n", BITS)
            for title in (
                "Alphabet: [0, 1]",
                "Alphabet: {0, 1}\nn = 3",
                "k=3, n=2",
                "Output\n======",
                ">s",
            )
        ),
        *((text, BITS) for text in ("0x17", "0b10111", "const uint8_t D = 0x17U;", f'["{BITS}"]')),
        (f'[1] "{BITS}"\n', BITS),
        (" [1] 0 0 0 1 0\n [6] 1 1 1\n", BITS),
        ('"x"\n' + "\n".join(BITS), BITS),
        (f"ans =\n\n    '{BITS}'\n", BITS),
        ("[[0,0,0,1,0,1,1,1]]", BITS),
        (f'{{"n": 3, "k": 2, "sequence": "{BITS}"}}', BITS),
        ("int s[8] = {\n 0, 0, 0, 1,\n 0, 1, 1, 1\n};\n", BITS),
        ("".join(f"{i}    {bit}\n" for i, bit in enumerate(BITS)) + "dtype: int64\n", BITS),
        ("Sequence: 0011\nLength: 4\n", "0011"),
        ("red\nred\nblue\nblue\n", ["red", "red", "blue", "blue"]),
    ],
)
def test_what_programs_print_round_a_sequence(folder, text, symbols):
    (folder / "a.txt").write_text(text)
    saved = read("a.txt")
    assert list(saved.symbols) == list(symbols)
    assert verify(saved)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        *(
            (text, {})
            for text in (
                *("aabacbbca\nTime: 0.12\n", "aabacbbca\n12\n", DNA[:-1] + "A\nExit code: 0\n"),
                *(
                    "[]",
                    "[None]",
                    "Sequence: []",
                    "#N/A",
                    "#DIV/0!",
                    "1.23E+45",
                    "-1",
                    "-1.0",
                    "10",
                ),
                *("empty", "NO", "无解", "No solution\n0\n", "ValueError: n=0", "[I@7a81d35c"),
                "0011\n0101Traceback (most recent call last):\n",
                f"Expected: {BITS}\nActual: 0001011\n",
                *(
                    f"{title}\n{BITS}"
                    for title in ("de_bruijn(2, 4)", "Alphabet: 012", "Length: 16")
                ),
                *("B(2,4)\n0000", "int s[16] = {0,0,0,1,0,1,1,1};", f">a\n{DNA}\n>b\n{DNA}"),
            )
        ),
        ("0\n", {"n": 5}),
        (f"{DNA}\nacgtacgt\n", {"alphabet": "ACGT"}),
        (f"Mine\n{BITS}\n", {"strict": True}),
    ],
)
def test_no_failure_passes_for_a_sequence(folder, text, options):
    (folder / "a.txt").write_text(text, "utf-8")
    try:
        is_valid = verify(read("a.txt", **options)).valid
    except InputError:
        is_valid = False
    assert not is_valid


@pytest.mark.parametrize(
    "alphabet",
    [
        1,
        2,
        3,
        10,
        11,
        17,
        "ab",
        "cba",
        "TGCA",
        "-XO",
        "αβγ",
        "a:1",
        "abc=123",
        "[]",
        ">a",
        "0x1",
        "No",
    ],
)
@pytest.mark.parametrize("n", [1, 2, 3])
def test_what_is_generated_reads_back(folder, alphabet, n):
    sequence = DeBruijnSequence(alphabet, n)
    for extra in 0, n - 1:
        sequence.save("a.txt", length=sequence.length + extra, overwrite=True)
        assert verify(read("a.txt", alphabet=alphabet, n=n, strict=True))
        # Without options, some letters would be a word, and a run of one symbol a mistake.
        if (n > 1 and alphabet != 1) or (
            n == 1 and alphabet not in ("a:1", "abc=123", "[]", ">a", "0x1", "No")
        ):
            assert verify(read("a.txt")).assumed.startswith(f"k = {sequence.k}, n = {n}")
            assert verify(read("a.txt"))


@pytest.mark.parametrize("alphabet", ["a b", "a,b", "a\nb", "'a", "{}"])
def test_an_alphabet_of_layout_reads_back_when_it_is_given(folder, alphabet):
    DeBruijnSequence(alphabet, 3).save("a.txt")
    assert verify(read("a.txt", alphabet=alphabet))


def test_the_notes_on_a_json_object_name_no_line():
    _, notes, n = parse_sequence('{"n": 2, "sequence": "0011"}')
    assert (notes[1:], n) == (["other parts of a JSON object skipped"], 2)
