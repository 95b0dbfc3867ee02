"""A checkpoint in safetensors, rewritten to run: BERT and RoBERTa in int8, for CTranslate2."""

import json
import re
import shutil
from pathlib import Path
from typing import Any

import numpy as np

from dissoi.errors import InputError
from dissoi.models import deberta

NEEDED = ("config.json", "tokenizer.json", "model.safetensors")
POOLING = "1_Pooling/config.json"
MANIFEST = "dissoi.json"
_FAMILIES = ("bert", "roberta", "xlm-roberta", "camembert")

Weights = dict[str, np.ndarray]


def convert(source: Path, target: Path, name: str, identity: str) -> None:
    """Fill `target` with all that `Network` needs. `identity` differs whenever the weights do."""
    from safetensors.numpy import load_file

    if not all((source / file).is_file() for file in NEEDED):
        raise InputError(f"The model {name!r} needs the files {', '.join(NEEDED)}.")
    config = _read_json(source / "config.json")
    is_deberta = deberta.is_supported(config) and "id2label" in config
    if not (is_deberta or config.get("model_type") in _FAMILIES) or config["hidden_act"] != "gelu":
        raise InputError(
            f"The model {name!r} is of type {config.get('model_type')}, and Dissoi runs only "
            f"{', '.join(_FAMILIES)} and DeBERTa-v3 classifiers. In Python, pass it as a "
            "sentence-transformers object."
        )
    weights = {
        re.sub(r"^(bert|roberta|deberta)\.", "", key): value.astype(np.float32, copy=False)
        for key, value in load_file(source / "model.safetensors").items()
    }
    # A classifier reads the first token through one tanh layer, which the families name apart.
    last = next((k for k in ("classifier.out_proj", "classifier") if f"{k}.weight" in weights), "")
    pooler = {"classifier.out_proj": "classifier.dense", "classifier": "pooler.dense"}.get(last)
    if is_deberta:
        deberta.save(config, weights, target)
    else:
        spec = _specification(config, weights, pooler)
        spec.validate()
        spec.optimize(quantization="int8")
        spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
    pooling = _read_json(source / POOLING) if (source / POOLING).is_file() else {}
    manifest = {
        "name": name,
        "identity": identity,
        "first_token": bool(pooling.get("pooling_mode_cls_token")),
        "typed_tokens": config["type_vocab_size"] > 1,
        "classes": {
            label.lower(): {
                "weight": weights[f"{last}.weight"][int(at)].tolist(),
                "bias": float(weights[f"{last}.bias"][int(at)]),
            }
            for at, label in (config.get("id2label", {}) if last else {}).items()
        },
    }
    (target / MANIFEST).write_text(json.dumps(manifest), "utf-8")


def _read_json(file: Path) -> dict[str, Any]:
    return json.loads(file.read_text("utf-8"))


def _specification(config: dict[str, Any], weights: Weights, pooler: str | None) -> Any:
    from ctranslate2 import specs

    def linear(spec: Any, *names: str) -> None:
        spec.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        spec.bias = np.concatenate([weights[f"{name}.bias"] for name in names])

    def norm(spec: Any, name: str) -> None:
        spec.gamma = weights[f"{name}.LayerNorm.weight"]
        spec.beta = weights[f"{name}.LayerNorm.bias"]

    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=specs.EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    words = weights["embeddings.word_embeddings.weight"]
    encoder.embeddings[0].weight = words
    encoder.embeddings[1].weight = weights["embeddings.token_type_embeddings.weight"]
    # RoBERTa counts positions from just past its padding token.
    first = 0 if config["model_type"] == "bert" else config["pad_token_id"] + 1
    encoder.position_encodings.encodings = weights["embeddings.position_embeddings.weight"][first:]
    norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        at = f"encoder.layer.{number}"
        projections = [f"{at}.attention.self.{part}" for part in ("query", "key", "value")]
        linear(layer.self_attention.linear[0], *projections)
        linear(layer.self_attention.linear[1], f"{at}.attention.output.dense")
        norm(layer.self_attention.layer_norm, f"{at}.attention.output")
        linear(layer.ffn.linear_0, f"{at}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{at}.output.dense")
        norm(layer.ffn.layer_norm, f"{at}.output")
    spec = specs.TransformerEncoderModelSpec(encoder, pooling_layer=pooler is not None)
    if pooler:
        linear(spec.pooler_dense, pooler)
    # Tokens arrive as numbers, so the vocabulary only has to be of the right size.
    spec.register_vocabulary([str(token) for token in range(len(words))])
    spec.config.unk_token = "0"
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    return spec
