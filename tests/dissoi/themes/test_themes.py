import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import adjusted_rand_score

import dissoi

SUBJECTS = [
    "bus tram fare ticket driver route timetable station platform commuter".split(),
    "school teacher pupil lesson classroom homework exam library uniform tutor".split(),
    "river flood drain rain bank dam pump storm sewer marsh".split(),
]
FRAMING = {"For": ["bargain", "blessing", "rescue"], "Against": ["swindle", "burden", "hazard"]}
COMMON = "council town plan budget resident meeting".split()


def essays(n=150, sentences=6, seed=0):
    """Each is on one subject, which its side frames with a word of its own."""
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({"subject": rng.integers(3, size=n), "side": rng.choice([*FRAMING], n)})

    def sentence(subject, side):
        one, two, three = rng.choice(SUBJECTS[subject], 3, replace=False)
        verdict = FRAMING[side][subject] if rng.random() < 0.4 else rng.choice(COMMON)
        # Words of its own, or the essays would be copies of each other.
        rare = ["".join(rng.choice([*"bcdfgklmnprt"], 7)) for _ in range(2)]
        return f"The {one} and {two} of {rare[0]} are a {verdict} for the {three} in {rare[1]}."

    texts = [" ".join(sentence(*row) for _ in range(sentences)) for row in table.to_numpy()]
    return table.assign(text=texts)


@pytest.fixture(scope="module")
def summary():
    return dissoi.summarize(essays(), text="text", side="side")


def test_themes_are_the_subjects_with_each_sides_framing(summary):
    table = essays()
    assert adjusted_rand_score(table["subject"], summary.rows["theme"].fillna(0)) == 1
    for theme in summary.themes:
        own = table[summary.rows["theme"] == theme.number]
        subject = own["subject"].iloc[0]
        assert set(theme.label.split(", ")) <= {
            *SUBJECTS[subject],
            *np.array([*FRAMING.values()])[:, subject],
        }
        for side in theme.sides:
            assert side.words == [FRAMING[side.name][subject]]
            assert side.people == (own["side"] == side.name).sum()
            assert side.share == pytest.approx(
                side.people / (table["side"] == side.name).sum(), abs=1e-6
            )
            assert len({quote.row for quote in side.quotes}) == 2
            for quote in side.quotes:
                assert quote.text in own["text"][quote.row - 1]
                assert quote.side == own["side"][quote.row - 1] == side.name
        assert theme.points == [p.number for p in summary.points if p.theme == theme.number]
        for number in theme.points:
            assert summary.points[number - 1].quote.row - 1 in own.index
    assert any(theme.points for theme in summary.themes)


def test_a_saved_model_gives_the_summarys_themes(summary, tmp_path):
    dissoi.fit(essays(), text="text", side="side", restarts=4, sweeps=10).save(tmp_path)
    rows = dissoi.predict(tmp_path, essays(), text="text").rows
    assert rows["theme"].equals(summary.rows["theme"])
    assert set(rows["theme_label"]) == {theme.label for theme in summary.themes}


@pytest.mark.parametrize("table", [essays(n=30), essays(sentences=1)], ids=["few", "short"])
def test_few_or_short_answers_get_no_themes_unless_asked(table):
    assert dissoi.summarize(table, text="text", side="side").themes == []
    assert len(dissoi.summarize(table, text="text", side="side", themes=3).themes) == 3


def test_a_subject_is_not_shown_twice():
    result = dissoi.summarize(essays(), text="text", side="side", themes=6)
    assert adjusted_rand_score(essays()["subject"], result.rows["theme"].fillna(0)) == 1


def test_answers_on_no_subject_get_no_themes():
    table, rng = essays(), np.random.default_rng(0)
    words = rng.permutation(" ".join(table["text"]).split())
    shuffled = table.assign(text=[" ".join(part) for part in np.array_split(words, len(table))])
    result = dissoi.summarize(shuffled, text="text", side="side", themes=3)
    assert result.themes == []
    assert result.rows["theme"].isna().all()
    assert "The answers support 0 of the 3 themes asked for." in result.notes


def test_a_grid_recommends_the_planted_number_of_topics(tmp_path):
    pytest.importorskip("matplotlib")
    result = dissoi.fit(essays(), text="text", side="side", topics=[1, 2, 3, 8], restarts=8)
    assert result.scores["recommended"].tolist() == [False, False, True, False]
    assert result.model is result.grid["ngrams-3"].model
    result.save(tmp_path, plot=True)
    assert (tmp_path / "grid.png").read_bytes().startswith(b"\x89PNG")
    restarts = pd.read_csv(tmp_path / "restarts.csv").groupby("topics")
    means = restarts[["npmi", "umass", "exclusivity", "perplexity"]].mean()
    assert means.notna().all(axis=None)
    assert means["perplexity"][3] < means["perplexity"][2] < means["perplexity"][1]
    for line in pd.read_csv(tmp_path / "topics.csv").itertuples():
        (subject,) = set(
            essays()["subject"][[int(row) - 1 for row in line.typical_rows.split(",")]]
        )
        assert line.words.split(", ")[0] in SUBJECTS[subject]
        assert line.words in str(dissoi.Model.load(tmp_path))


def test_one_viewpoint_fits_plain_topics_that_predict(tmp_path):
    dissoi.fit(essays(), text="text", viewpoints=1, topics=3, restarts=8).save(tmp_path)
    later = essays(seed=1)
    rows = dissoi.predict(tmp_path, later, text="text").rows
    assert set(rows["side"]) == {"Everyone"}
    assert adjusted_rand_score(later["subject"], rows["topic"]) == 1
    with pytest.raises(dissoi.InputError, match="plain topics"):
        dissoi.fit(later, text="text", side="side", viewpoints=1)


def test_a_bare_tam_is_chosen_scored_and_split_by_group():
    table, vectorizer = essays(), CountVectorizer(stop_words="english", min_df=2)
    counts = vectorizer.fit_transform(table["text"])
    grid = dissoi.choose_topics(counts, [2, 3], n_viewpoints=1, n_restarts=8)
    (tam,) = grid.loc[grid["recommended"], "model"]
    scores = dissoi.score_topics(tam, counts, vectorizer.get_feature_names_out())
    assert scores["topic"].tolist() == [1, 2, 3]
    assert scores["npmi"].min() > 0.5
    line = dissoi.topic_shares(tam, table["side"]).set_index(["topic", "side"]).loc[2, "For"]
    own = tam.topics_[table["side"] == "For", 1]
    assert line["share"] == pytest.approx(own.mean())
    assert line[["low", "high"]].tolist() == pytest.approx(
        stats.ttest_1samp(own, 0).confidence_interval()
    )
