from io import BytesIO
from pathlib import Path

import numpy as np
import pytest

from dissoi import TAM, InputError, Model, fit, summarize
from dissoi.writers.plots import plot_agreement, plot_traces, plot_words

pytest.importorskip("matplotlib", reason='needs the "plot" extra')
EXAMPLE = Path(__file__).parents[3] / "examples" / "car_free_centre.csv"


@pytest.fixture(scope="module")
def tam():
    counts = np.random.default_rng(0).poisson(np.kron(np.eye(2) * 2 + 0.05, np.ones((15, 4))))
    return TAM(n_topics=2, n_restarts=4, n_sweeps=20).fit(counts)


def test_traces_draw_every_restart_and_mark_the_best(tam):
    scouts, _, restarts = plot_traces(tam).axes
    assert np.array_equal([line.get_ydata() for line in scouts.lines], tam.scouts_.traces)
    assert restarts.lines[-1].get_ydata()[-1] == tam.restarts_.log_likelihoods.max()


def test_agreement_ignores_the_names_of_groups_and_gathers_rival_splits(tam, monkeypatch):
    halves, alternate = np.repeat([0, 1], 16), np.tile([0, 1], 16)
    splits = np.eye(2)[[halves, alternate, 1 - halves, alternate]]
    monkeypatch.setattr(tam, "scouts_", tam.scouts_._replace(viewpoints=splits))
    drawn = plot_agreement(tam).axes[0].images[0].get_array()
    assert np.allclose(drawn, np.kron(np.eye(2), np.ones((2, 2))), atol=0.05)


def test_words_are_the_models_own_and_stay_text(tam):
    vocabulary = [rf"$\bad{{{at}$" for at in range(8)]
    figure = plot_words(tam, 3, vocabulary=vocabulary)
    figure.savefig(BytesIO(), dpi=30)
    panel = np.reshape(figure.axes, (3, 3))[0, 2]
    labels = [label.get_text() for label in panel.get_yticklabels()]
    assert labels == [vocabulary[word] for word in tam.top_words(None, 1, 3)] != []


def test_a_fit_of_one_restart_is_drawn_with_its_own_names():
    fitted = fit(EXAMPLE, text="answer", topics=2, restarts=1, sweeps=10, paper=True)
    assert len(plot_traces(fitted).axes) == 1
    assert plot_agreement(fitted).axes[0].images[0].get_array().tolist() == [[1]]
    titles = [panel.get_title().replace("\n", " ") for panel in plot_words(fitted).axes[:3]]
    assert titles == ["All sides", *fitted.model.sides.names]


def test_what_cannot_be_drawn_is_refused(tam, tmp_path):
    fit(EXAMPLE, text="answer", topics=2, restarts=2, sweeps=10).save(tmp_path)
    with pytest.raises(InputError, match="keeps no restarts"):
        plot_traces(Model.load(tmp_path))
    with pytest.raises(InputError, match="8 features, not 1"):
        plot_words(tam, vocabulary=["one"])
    for unfitted in (TAM(), summarize(EXAMPLE, text="answer", side="stance", themes=0)):
        with pytest.raises(InputError, match="no fitted model"):
            plot_agreement(unfitted)
