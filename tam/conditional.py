"""The probability of a token's state given all other tokens, for numbers and vectors alike.

A state is `topic * (A + 1) + viewpoint`. Topic K stands for the background level and viewpoint A
for the neutral route: a draw that the word does not depend on is integrated out. A state weighs

    topic weight × route share × the document's share of the viewpoint × emission,

where the neutral route has no third factor. All counts leave the token itself out.
"""

from typing import Any

import numpy as np

from tam.compiled import inlined
from tam.priors import Priors


@inlined
def topic_weight(count: Any, priors: Priors) -> Any:
    return count + priors.topic


@inlined
def background_weight(count: Any, in_topics: Any, n_topics: Any, priors: Priors) -> Any:
    """The factor of the level, which all topics share, divides the background instead."""
    return (count + priors.background) * (
        (in_topics + n_topics * priors.topic) / (in_topics + priors.topical)
    )


@inlined
def all_weights(count: Any, in_topics: Any, n_topics: Any, priors: Priors) -> Any:
    """The sum of the topics' weights and the background's."""
    return (
        in_topics + n_topics * priors.topic + background_weight(count, in_topics, n_topics, priors)
    )


@inlined
def route_shares(weight: Any, opinion: Any, neutral: Any) -> tuple[Any, Any]:
    """Divide `weight` by a topic's tokens on each route, which include their priors."""
    each = weight / (opinion + neutral)
    return opinion * each, neutral * each


@inlined
def emission(own: Any, others: Any, priors: Priors) -> Any:
    """P(word | state). `others` is all other words' tokens plus the whole vocabulary's prior."""
    return (own + priors.word) / (own + others)


@inlined
def add_log(likelihood: np.ndarray, chain: int, probability: float) -> None:
    """`likelihood` is [2, chain]: a sum of logarithms, and a product still to be added to it."""
    likelihood[1, chain] *= probability
    if likelihood[1, chain] < 1e-200:
        likelihood[0, chain] += np.log(likelihood[1, chain])
        likelihood[1, chain] = 1.0
