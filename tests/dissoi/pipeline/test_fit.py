import os
import signal

import pandas as pd
import pytest

import dissoi
from tam import scheduling

SETTINGS = {"text": "text", "restarts": 48, "sweeps": 30, "topics": 3}


def assert_same(first, second):
    assert first.rows.equals(second.rows)
    assert first.restarts.equals(second.restarts)


def test_a_grid_fits_every_point_as_it_would_alone(two_camps, tmp_path):
    grid = dissoi.fit(
        two_camps, text="text", features=["words", "ngrams"], topics=[2, 3], restarts=4
    )
    assert list(grid.grid) == ["words-2", "words-3", "ngrams-2", "ngrams-3"]
    assert grid.restarts.groupby(["features", "topics"]).size().tolist() == [4] * 4
    assert grid.discovery.agreement == max(fit.discovery.agreement for fit in grid.grid.values())
    alone = dissoi.fit(two_camps, text="text", features="words", topics=3, restarts=4)
    assert_same(grid.grid["words-3"], alone)
    grid.save(tmp_path)
    assert dissoi.Model.load(tmp_path / "words-3").signature == alone.model.signature


def test_an_interrupted_fit_resumes(two_camps, tmp_path, monkeypatch):
    run_block, ran, fail_at = scheduling.run_block, [], None

    def counted(corpus, job, *rest):
        if len(ran) == fail_at:
            # Stand in for a block that is still running when the user gives up.
            while True:
                rest[-1](0)
        ran.append(job)
        return run_block(corpus, job, *rest)

    def interrupt(stage, done):
        if len(list(tmp_path.glob("*.npz"))) == fail_at:
            raise KeyboardInterrupt

    monkeypatch.setattr(scheduling, "run_block", counted)
    whole = dissoi.fit(two_camps, **SETTINGS, workers=1)
    blocks, ran, fail_at = len(ran), [], 2
    with pytest.raises(KeyboardInterrupt):
        dissoi.fit(two_camps, **SETTINGS, workers=1, checkpoints=tmp_path, progress=interrupt)
    ran, fail_at = [], None
    assert_same(dissoi.fit(two_camps, **SETTINGS, workers=1, checkpoints=tmp_path), whole)
    assert len(ran) == blocks - 2


@pytest.fixture
def cluster():
    distributed = pytest.importorskip("distributed", reason='needs the "dask" extra')
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as started:
        yield started


def test_a_cluster_gives_the_local_result_even_when_a_worker_is_killed(two_camps, cluster):
    settings = SETTINGS | {"restarts": 96, "sweeps": 600}
    local = dissoi.fit(two_camps, **settings)
    assert_same(dissoi.fit(two_camps, **settings, scheduler=cluster.scheduler_address), local)
    tasks = cluster.scheduler.task_prefixes
    corpora, blocks = (tasks[name].state_counts["waiting"] for name in ("loads", "run_block"))
    assert 3 * corpora <= blocks  # each resample is a corpus with one block

    victims = [cluster.workers[0]]

    def kill(stage, done):
        while victims and cluster.scheduler.workers[victims[0].worker_address].processing:
            os.kill(victims.pop().pid, signal.SIGKILL)

    survived = dissoi.fit(two_camps, **settings, scheduler=cluster.scheduler_address, progress=kill)
    assert not victims
    assert_same(survived, local)


@pytest.mark.parametrize("features", ["words,ngrams", "ngrams, words"])
def test_a_grid_on_given_sides_keeps_the_most_accurate_point(features):
    # Only the order of the words tells the sides apart.
    orders = {"A": "cats chase dogs", "B": "dogs chase cats"}
    rows = [(side, f"{text} w{at}") for side, text in orders.items() for at in range(20)]
    table = pd.DataFrame(rows, columns=["side", "text"])
    grid = dissoi.fit(table, text="text", side="side", features=features, topics="2", sweeps=2)
    assert grid.model is grid.grid["ngrams-2"].model
    (kept,) = (line for line in str(grid).splitlines() if line.endswith("and kept)"))
    assert kept.startswith("ngrams-2: accuracy 1.00")


@pytest.mark.parametrize("paper", [False, True])
def test_true_labels_score_each_restart_and_change_nothing(two_camps, paper):
    blind = dissoi.fit(two_camps, **SETTINGS, paper=paper)
    scored = dissoi.fit(two_camps, **SETTINGS, paper=paper, label="side")
    assert scored.rows.equals(blind.rows)
    assert scored.restarts[blind.restarts.columns].equals(blind.restarts)
    assert scored.restarts["accuracy"].max() > 0.9
    if paper:
        kept = scored.restarts.loc[scored.restarts["chosen"], "accuracy"].item()
        assert kept == dissoi.score_sides(two_camps["side"], scored.rows["side"])["accuracy"]


def test_a_lost_cluster_is_named(two_camps, cluster):
    def close(stage, done):
        if stage == "Finding the sides" and cluster.status.name == "running":
            cluster.close()

    address = cluster.scheduler_address
    with pytest.raises(dissoi.InputError, match="was lost"):
        dissoi.fit(two_camps, **SETTINGS | {"sweeps": 5000}, scheduler=address, progress=close)
