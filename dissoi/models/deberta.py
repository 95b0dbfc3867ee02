"""A DeBERTa-v3 classifier (He, Gao and Chen) in NumPy, since CTranslate2 does not run it."""

from pathlib import Path
from typing import Any

import numpy as np

WORDS, LAYERS = "words.npy", "layers.safetensors"
# What the forward pass takes for granted. Distances under 128 then each have their own bucket.
_LAYOUT = {
    "position_buckets": 256,
    "position_biased_input": False,
    "share_att_key": True,
    "norm_rel_ebd": "layer_norm",
    "type_vocab_size": 0,
}
_REACH = 127

Weights = dict[str, np.ndarray]


def is_supported(config: dict[str, Any]) -> bool:
    is_plain = config.get("model_type") == "deberta-v2" and not config.get("conv_kernel_size")
    return is_plain and all(config.get(key) == value for key, value in _LAYOUT.items())


def save(config: dict[str, Any], weights: Weights, target: Path) -> None:
    """With all that does not depend on the input worked out ahead."""
    from safetensors.numpy import save_file

    heads, epsilon = config["num_attention_heads"], config["layer_norm_eps"]
    scale = (3 * config["hidden_size"] / heads) ** -0.5

    def linear(name: str, factor: float = 1) -> np.ndarray:
        return factor * np.vstack([weights[f"{name}.weight"].T, weights[f"{name}.bias"]])

    def norm(name: str) -> np.ndarray:
        return np.stack([weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]])

    words = _normalized(weights["embeddings.word_embeddings.weight"], norm("embeddings"), epsilon)
    np.save(target / WORDS, words.astype(np.float16))
    distances = weights["encoder.rel_embeddings.weight"][256 - _REACH : 256 + _REACH + 1]
    distances = _normalized(distances, norm("encoder"), epsilon)
    saved = {"pooler": linear("pooler.dense"), "epsilon": np.array([epsilon])}
    for layer in range(config["num_hidden_layers"]):
        at = f"encoder.layer.{layer}"
        query = linear(f"{at}.attention.self.query_proj", scale)
        key, value = (linear(f"{at}.attention.self.{part}_proj") for part in ("key", "value"))
        placed = np.stack([distances @ part[:-1] + part[-1] for part in (query, key)])
        parts = {
            "project": np.hstack([query, key, value]),
            "distances": placed.reshape(2, len(distances), heads, -1).transpose(0, 2, 3, 1),
            "mix": linear(f"{at}.attention.output.dense"),
            "mixed": norm(f"{at}.attention.output"),
            "widen": linear(f"{at}.intermediate.dense"),
            "narrow": linear(f"{at}.output.dense"),
            "narrowed": norm(f"{at}.output"),
        }
        saved |= {f"{layer}.{name}": part for name, part in parts.items()}
    save_file({k: np.ascontiguousarray(v, np.float32) for k, v in saved.items()}, target / LAYERS)


class Deberta:
    def __init__(self, folder: Path) -> None:
        from safetensors.numpy import load_file

        self._words = np.load(folder / WORDS, mmap_mode="r")
        self._weights = load_file(folder / LAYERS)
        self._n_layers = sum(name.endswith(".mix") for name in self._weights)

    def pooled(self, tokens: np.ndarray) -> np.ndarray:
        """The classifier's last hidden layer, for rows of token numbers."""
        weights, (n, length) = self._weights, tokens.shape
        states, epsilon = self._words[tokens.ravel()].astype(np.float32), weights["epsilon"]
        for layer in range(self._n_layers):
            projected = _linear(states, weights[f"{layer}.project"]).reshape(n, length, -1)
            attended = _attend(projected, weights[f"{layer}.distances"])
            if layer == self._n_layers - 1:  # only the first token is read from here on
                states, attended = states[::length], attended[::length]
            states = states + _linear(attended, weights[f"{layer}.mix"])
            states = _normalized(states, weights[f"{layer}.mixed"], epsilon)
            wide = _gelu(_linear(states, weights[f"{layer}.widen"]))
            states += _linear(wide, weights[f"{layer}.narrow"])
            states = _normalized(states, weights[f"{layer}.narrowed"], epsilon)
        return _gelu(_linear(states, weights["pooler"]))


def _attend(projected: np.ndarray, distances: np.ndarray) -> np.ndarray:
    """A score adds content to content, content to distance and distance to content."""
    n, length, _ = projected.shape
    query, key, value = projected.reshape(n, length, 3, distances.shape[1], -1).transpose(
        2, 0, 3, 1, 4
    )
    as_query, as_key = distances[..., _REACH - length + 1 : _REACH + length]
    i, j = np.ogrid[:length, :length]
    apart, width = i - j + length - 1, 2 * length - 1
    scores = query @ key.swapaxes(2, 3)
    for content, placed, own in ((query, as_key, i), (key, as_query, j)):
        scores += (content @ placed).reshape(n, -1, length * width).take(own * width + apart, 2)
    scores -= scores.max(axis=3, keepdims=True)
    np.exp(scores, out=scores)
    scores /= scores.sum(axis=3, keepdims=True)
    return (scores @ value).swapaxes(1, 2).reshape(n * length, -1)


def _linear(rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    product = rows @ weights[:-1]
    product += weights[-1]
    return product


def _normalized(rows: np.ndarray, norm: np.ndarray, epsilon: Any) -> np.ndarray:
    rows = rows - rows.mean(axis=1, keepdims=True)
    rows /= np.sqrt(np.square(rows).mean(axis=1, keepdims=True) + epsilon)
    rows *= norm[0]
    rows += norm[1]
    return rows


def _gelu(rows: np.ndarray) -> np.ndarray:
    """Its approximation by tanh, which NumPy vectorises."""
    gate = np.square(rows)
    gate *= 0.0356774
    gate += 0.7978846
    gate *= rows
    np.tanh(gate, out=gate)
    gate += 1
    gate *= rows
    gate *= 0.5
    return gate
