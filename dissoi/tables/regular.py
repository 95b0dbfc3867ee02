"""The fast way through a delimited file whose quoting and row lengths are in order."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from dissoi.tables.decoding import as_binary

_BLOCK_BYTES = 1 << 21
_QUOTE, _LINE_FEED = b'"\n'
_LINE_END = re.compile(b"\n")


def parse_regular(body: memoryview, separator: str, width: int) -> list[pa.ChunkedArray] | None:
    """Nothing if rows are ragged, or if a stray quotation mark could make Arrow merge them."""
    data = np.frombuffer(body, np.uint8)
    starts = range(0, len(data), _BLOCK_BYTES)
    if not starts:
        return None

    def quotes_from(start: int) -> np.ndarray:
        return np.flatnonzero(data[start : start + _BLOCK_BYTES] == _QUOTE) + start

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        quotes = np.concatenate(list(pool.map(quotes_from, starts)))
        if _all_enclose_cells(quotes, data, separator):
            cuts = sorted({0, len(data), *(_row_start(body, quotes, at) for at in starts[1:])})
        elif _none_is_left_open(body, separator):
            cuts = [0, len(data)]
        else:
            return None
        blocks = [body[start:end] for start, end in pairwise(cuts)]
        try:
            tables = list(pool.map(lambda block: _parse(block, separator, width), blocks))
        except pa.ArrowInvalid:
            return None
    return pa.concat_tables(tables).columns


def _all_enclose_cells(quotes: np.ndarray, data: np.ndarray, separator: str) -> bool:
    is_edge = np.zeros(256, dtype=bool)
    is_edge[list(f'{separator}\r\n"'.encode())] = True
    # Clipped at either end of the data, a mark is its own neighbour.
    before, after = (data.take(at, mode="clip") for at in (quotes[::2] - 1, quotes[1::2] + 1))
    return len(before) == len(after) and bool(is_edge[before].all() and is_edge[after].all())


def _none_is_left_open(body: memoryview, separator: str) -> bool:
    """A slower test, which also allows marks in the middle of an unquoted cell."""
    mark = re.escape(separator)
    cell = rf'(?:"(?:[^"]|"")*"| *(?:[^" {mark}\r\n][^{mark}\r\n]*)?)'
    whole = rf"\A{cell}(?:[{mark}\r\n]{cell})*\z"
    return pc.match_substring_regex(as_binary(body), whole).true_count > 0


def _row_start(body: memoryview, quotes: np.ndarray, at: int) -> int:
    ends = (found.end() for found in _LINE_END.finditer(body, at))
    return next((end for end in ends if quotes.searchsorted(end) % 2 == 0), len(body))


def _parse(block: memoryview, separator: str, width: int) -> pa.Table:
    names = [str(position) for position in range(width)]
    # Arrow needs telling of line ends in cells only to cut blocks, which costs it a second pass.
    is_whole = block[-1] == _LINE_FEED and len(block) < 1 << 30
    return csv.read_csv(
        pa.BufferReader(block),
        csv.ReadOptions(
            use_threads=False, block_size=min(len(block) + 1, 1 << 30), column_names=names
        ),
        csv.ParseOptions(delimiter=separator, newlines_in_values=not is_whole),
        csv.ConvertOptions(check_utf8=False, column_types=dict.fromkeys(names, pa.large_string())),
    )
