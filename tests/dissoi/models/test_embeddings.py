import numpy as np
import pytest

from dissoi.errors import InputError
from dissoi.models.embeddings import ALIASES, embed

pytest.importorskip("onnxruntime")
hub = pytest.importorskip("huggingface_hub")


@pytest.fixture(scope="module")
def folder():
    """The English model if it has been downloaded; tests fetch nothing."""
    found = hub.try_to_load_from_cache(ALIASES["english"], "tokenizer.json")
    if not isinstance(found, str):
        pytest.skip("needs the English embedding model in the Hugging Face cache")
    return found.removesuffix("tokenizer.json")


def test_paraphrases_are_close_whatever_shares_their_batch(folder):
    texts = ["The fares are too high.", "Tickets cost too much.", "Trees give shade. " * 200, ""]
    vectors = embed(texts, folder)
    assert vectors.dtype == np.float32
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.3
    np.testing.assert_allclose(embed(texts[:1], folder)[0], vectors[0], atol=1e-5)


def test_a_folder_without_a_working_model_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"needs tokenizer\.json"):
        embed(["text"], tmp_path)
    for name in ("tokenizer.json", "model.onnx"):
        (tmp_path / name).write_text("broken")
    with pytest.raises(InputError, match="Cannot load"):
        embed(["text"], tmp_path)
