"""Times the `lexrank` package, whose name clashes with ours, from an environment of its own.

Reads sentences and stop words as JSON on standard input, and prints the seconds.
"""

import json
import sys
import time

from lexrank import LexRank

sentences, stop_words, quotes = json.load(sys.stdin)
start = time.perf_counter()
peer = LexRank([[sentence] for sentence in sentences], stopwords=set(stop_words))
peer.get_summary(sentences, summary_size=quotes)
print(time.perf_counter() - start)
