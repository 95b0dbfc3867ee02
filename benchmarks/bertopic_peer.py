"""BERTopic's defaults on the `text` column of CSV files, each written back with its `topic`.

It needs PyTorch, so it runs in an environment of its own, named by BERTOPIC_PYTHON:

    python -m venv peer && peer/bin/pip install bertopic && export BERTOPIC_PYTHON=peer/bin/python
"""

import os
import subprocess
import sys
import time


def run_bertopic(files, language="english"):
    """The seconds of the whole process, and of each file after the imports; None without it."""
    if not (python := os.environ.get("BERTOPIC_PYTHON")):
        return None
    start = time.perf_counter()
    command = [python, "-P", __file__, language, *map(str, files)]
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return time.perf_counter() - start, list(map(float, printed.split()))


def main(language, *files):
    import pandas as pd
    from bertopic import BERTopic

    for file in files:
        start, table = time.perf_counter(), pd.read_csv(file, keep_default_na=False)
        table["topic"] = BERTopic(language=language).fit_transform(table["text"].tolist())[0]
        table.to_csv(file, index=False)
        print(time.perf_counter() - start)


if __name__ == "__main__":
    main(*sys.argv[1:])
