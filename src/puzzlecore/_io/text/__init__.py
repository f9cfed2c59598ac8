"""One reader of text, for boards, masks, holes, sequences and grids. It has one rule:

1. A line that could be part of the answer is *data*, and data is never skipped.
2. *Prose* round the data is skipped and reported. So are headings, and a true size.
3. Data that makes several candidates, or has stray lines, is refused. `lines=` settles it.
4. Syntax counts only if the whole of the data has it.

`passage` does the skipping and the refusing, and `prose` says what a line looks like. The rest
reads tables: `rows` finds their rows, which `sheet` cuts into cells, and `table` squares them up.
"""
