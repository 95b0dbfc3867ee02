import http.server
import os
import selectors
import socket
import stat
import subprocess
import sys
import threading
from types import SimpleNamespace

import numpy as np
import pytest

from dissoi.errors import InputError
from dissoi.models import cache
from dissoi.models.choosing import choose_models
from dissoi.models.encoder import Encoder
from dissoi.models.hub import DEFAULTS
from dissoi.models.judge import Judge

TEXTS = ["The fares are too high.", "Tickets cost too much.", "Trees give shade. " * 200, ""]


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    def use(name="cache"):
        monkeypatch.setenv("DISSOI_CACHE", str(tmp_path / name))
        return tmp_path / name

    return use


def test_paraphrases_are_close_whatever_shares_their_batch(real_models, empty_cache):
    empty_cache("together")
    vectors = real_models.encoder.encode([*TEXTS, "The trams are too slow."])
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-3)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.5
    empty_cache("alone")
    assert (real_models.encoder.encode(TEXTS[:1])[0] == vectors[0]).all()


def test_the_judge_gives_the_probabilities_that_pytorch_does(real_models):
    """The figures are those of sentence-transformers' CrossEncoder."""
    premise = "The new tram will cut traffic on the bridge, though not at once."
    others = ["Traffic will get worse.", "The bridge will be less busy.", "Trams are costly."]
    verdicts = real_models.judge.verdicts([premise] * 3, others)
    np.testing.assert_allclose(
        np.transpose(verdicts), [[0.975, 0.005], [0.003, 0.934], [0.002, 0.008]], atol=0.005
    )


@pytest.mark.usefixtures("real_models")
@pytest.mark.parametrize(
    ("languages", "encoder", "judged"),
    [
        (["en"], "english", True),
        (["de"], "multilingual", False),
        (["en", "es"], "multilingual", False),
    ],
)
def test_the_language_chooses_the_models(languages, encoder, judged):
    models = choose_models(languages=languages)
    assert (models.encoder.name, bool(models.judge)) == (DEFAULTS[encoder], judged)


def run_elsewhere(tmp_path, port, *arguments):
    """As on a machine that has fetched nothing, with a hub of our own on this port."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    environment |= {"HF_HOME": str(tmp_path / "hub"), "HF_ENDPOINT": f"http://127.0.0.1:{port}"}
    environment |= {"HF_HUB_ETAG_TIMEOUT": "100000", "DISSOI_EMBEDDINGS": "auto"}
    command = [sys.executable, "-m", "dissoi", "summarize", *map(str, arguments)]
    command += ["--text", "answer", "--side", "stance", "--out", str(tmp_path / "out")]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=200)


def test_a_hub_that_never_answers_leaves_words_alone(example, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        done = run_elsewhere(tmp_path, silent.getsockname()[1], example)
    assert done.returncode == 0
    assert "words alone" in done.stdout[:200]
    assert "could not be fetched" in " ".join(done.stdout.split())


def test_an_endless_timeout_in_the_environment_does_not_stop_a_download(monkeypatch, tmp_path):
    import huggingface_hub as hub

    def download(*_, **__):
        with socket.create_server(("127.0.0.1", 0)) as server, socket.socket() as client:
            client.connect(server.getsockname())
            # As the HTTP client waits for its connection.
            with selectors.DefaultSelector() as selector:
                selector.register(client, selectors.EVENT_WRITE)
                selector.select(hub.constants.HF_HUB_ETAG_TIMEOUT)
        return tmp_path

    monkeypatch.setattr(hub.constants, "HF_HUB_ETAG_TIMEOUT", 10**9)
    monkeypatch.setattr(hub, "get_hf_file_metadata", lambda *_, **__: None)
    monkeypatch.setattr(hub, "snapshot_download", download)
    with pytest.raises(InputError, match="needs the files"):
        choose_models(embeddings="someone/empty")


@pytest.mark.usefixtures("real_models")
def test_an_exported_folder_needs_no_network(example, tmp_path, run_cli):
    asked = []

    class Hub(http.server.BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append(self.path)
            self.send_error(404)

        do_GET = do_HEAD

    assert run_cli("models", "--out", tmp_path / "models")[0] == 0
    with http.server.HTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        done = run_elsewhere(
            tmp_path, hub.server_port, example, "--embeddings", tmp_path / "models"
        )
        hub.shutdown()
    assert (done.returncode, asked) == (0, [])
    written = (tmp_path / "out" / "summary.json").read_text("utf-8")
    assert DEFAULTS["judge"] in written
    assert str(tmp_path) not in written


def test_a_folder_without_a_working_model_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"needs the files .*model\.safetensors"):
        choose_models(tmp_path, "none")
    for name in ("tokenizer.json", "model.safetensors", "config.json"):
        (tmp_path / name).write_text("broken")
    with pytest.raises(InputError, match="Cannot load"):
        choose_models(tmp_path, "none")
    (tmp_path / "config.json").write_text('{"model_type": "mpnet"}')
    with pytest.raises(InputError, match="sentence-transformers object"):
        choose_models(tmp_path, "none")


def test_an_objects_classes_are_read_in_its_own_order():
    config = SimpleNamespace(id2label={0: "ENTAILMENT", 1: "NEUTRAL", 2: "CONTRADICTION"})
    model = SimpleNamespace(config=config, predict=lambda pairs: [[0.7, 0.2, 0.1]] * len(pairs))
    np.testing.assert_allclose(Judge(model).verdicts(["a"], ["b"]), [[0.1], [0.7]])
    logits = SimpleNamespace(predict=lambda pairs: [[np.log(3), 0, 0]] * len(pairs))
    np.testing.assert_allclose(Judge(logits).verdicts(["a"], ["b"]), [[0.6], [0.2]], atol=1e-6)


def test_objects_that_give_the_wrong_thing_are_refused():
    with pytest.raises(InputError, match="`encode`"):
        Encoder(7)
    with pytest.raises(InputError, match="one row of numbers"):
        Encoder(SimpleNamespace(encode=lambda texts: [[np.nan]])).encode(["a"])
    with pytest.raises(InputError, match="three scores"):
        Judge(SimpleNamespace(predict=lambda pairs: [0.5])).verdicts(["a"], ["b"])


def lengths(computed):
    def compute(texts):
        computed.extend(texts)
        return np.array([[len(text), 0.1] for text in texts])

    return compute


def test_the_cache_is_private_bounded_and_holds_no_text(empty_cache, monkeypatch):
    folder, computed = empty_cache(), []
    monkeypatch.setattr(cache, "MOST_ENTRIES", 2)
    first = cache.remembered("model", ["a secret", "two", "a secret"], lengths(computed))
    assert (cache.remembered("model", ["two", "a secret"], lengths(computed)) == first[1:]).all()
    cache.remembered("other", ["two"], lengths(computed))
    cache.remembered("model", ["a secret"], lengths(computed))
    assert computed == ["a secret", "two", "two", "a secret"]
    (file,) = folder.iterdir()
    assert b"secret" not in file.read_bytes()
    assert [stat.S_IMODE(path.stat().st_mode) for path in (folder, file)] == [0o700, 0o600]


def test_a_broken_cache_only_costs_time(empty_cache):
    empty_cache().mkdir()
    (empty_cache() / "results.sqlite").write_text("not a database, but long enough to be read")
    assert cache.remembered("model", ["four"], lengths([]))[0, 0] == 4
