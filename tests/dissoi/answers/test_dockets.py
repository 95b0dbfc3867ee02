"""Comments to answer or to fetch, and what is kept from readers. The people are invented."""

import html
import json
import zipfile

import numpy as np
import pandas as pd
import pytest

from dissoi import predict, summarize
from dissoi.answers.privacy import SMALL_GROUPS
from dissoi.answers.reading import read_responses
from dissoi.answers.responses import Status

FOR_READERS = ("report.html", "summary.md", "summary.xlsx", "summary.json")
FACTS = ("12/03/2024", "$1,250,000", "EPA-HQ-OAR-2021-0317", "2019-2023")


@pytest.fixture(scope="module")
def survey(example):
    return pd.read_csv(example).dropna(subset="answer").reset_index(drop=True)


def text_in(path):
    if not zipfile.is_zipfile(path):
        return html.unescape(path.read_text("utf-8"))
    with zipfile.ZipFile(path) as archive:
        parts = b"".join(map(archive.read, archive.namelist()))
    return parts.replace(b"\0", b"").decode(errors="ignore")


def planted(random):
    """A contact detail in its sentence, and the part of it that would give the person away."""
    name, street = ("".join(random.choice(list("bcdfgklmnrstvz"), 7)).title() for _ in range(2))
    line, house = f"{random.integers(1001, 9999) | 1}", random.integers(1, 999)
    return [
        (f"Write to {name.lower()}@example.org about it.", name.lower()),
        (f"Ring me on (202) 555-{line} any time.", f"555-{line}"),
        (f"My number is +44 20 7946 {line}.", f"7946 {line}"),
        (f"I have lived at {house} {street} Road for years.", street),
        (f"\n\nYours sincerely,\nAna {name}\n{house} {street} Lane", name),
        (f"<br/>Ana {name}<br/>020 7946 {line}", name),
    ][random.integers(6)]


@pytest.mark.parametrize("seed", range(3))
def test_planted_details_reach_no_file_and_facts_stay(survey, seed, tmp_path):
    random = np.random.default_rng(seed)
    few = [planted(random) for _ in range(12)]  # repeated, so that they would enter a vocabulary
    details = [few[at] for at in random.integers(len(few), size=len(survey))]
    answers = [
        f"{answer} See {FACTS[row % len(FACTS)]} too. {sentence}"
        for row, (answer, (sentence, _)) in enumerate(zip(survey["answer"], details, strict=True))
    ]
    table = survey.assign(answer=answers, id=[f"sender{row}@example.net" for row in survey.index])
    summarize(table, text="answer", side="stance", id="id", infer=True).save(tmp_path)

    for path in tmp_path.iterdir():
        text = text_in(path).lower()
        assert [secret for _, secret in details if secret.lower() in text] == [], path.name
        assert path.name not in FOR_READERS or "@example.net" not in text, path.name
    workbook = text_in(tmp_path / "summary.xlsx")
    assert all(part in workbook for part in (*FACTS, "removed]"))
    assert pd.read_csv(tmp_path / "rows.csv")["id"].tolist() == table["id"].tolist()


def test_an_option_keeps_them(survey, run_cli, tmp_path):
    survey.assign(answer=survey["answer"] + " Ask ana@example.org.").to_csv(tmp_path / "a.csv")
    options = ["--text", "answer", "--side", "stance", "--keep-contacts", "--out", tmp_path]
    assert run_cli("summarize", tmp_path / "a.csv", *options)[0] == 0
    assert "ana@example.org" in text_in(tmp_path / "summary.xlsx")


def test_a_cell_of_contact_details_alone_is_no_answer():
    status = read_responses(["ana@example.org", "Ana Ruiz\n555-0142", "Too dear"]).status
    assert (status == Status.ANSWER).tolist() == [False, False, True]


def test_small_subgroups_are_pooled_and_never_named(survey, tmp_path):
    area = ["Lighthouse"] * 2 + ["Windmill"] * 4 + ["Town"] * (len(survey) - 6)
    summary = summarize(survey.assign(area=area), text="answer", side="stance", by="area")
    assert {part.name for part in summary.sides[0].subgroups} == {"Town", SMALL_GROUPS}
    summary.save(tmp_path)
    for name in FOR_READERS:
        assert "Lighthouse" not in text_in(tmp_path / name)
        assert "Windmill" not in text_in(tmp_path / name)


def test_comments_that_only_point_to_an_attachment_are_told_in_many_wordings():
    pointers = [
        "See attached file(s)",
        "Attached.",
        "Please see the attachment.",
        "My comments are in the uploaded PDF.",
        "Comments enclosed",
        "Kindly refer to our letter, which is appended.",
        "Dear Sir,\nPlease find attached the comments of the Harbour Traders on Docket 2021-0317. "
        "Thank you for the opportunity to comment.\nSincerely,\nAna Ruiz",
        "Please review the attached.",
        "I attach my response. Should you have questions, do not hesitate to contact me.",
        "Our position is set out in the attached paper on Docket No. 12.",
        "Siehe Anhang",
        "Voir pièce jointe",
    ]
    answers = [
        "I am attached to my car",
        "See attached: I oppose",
        "The attached garage floods",
        "File upload keeps crashing",
        "The PDF report is unreadable.",
        "Let me attach files to messages.",
        "I can't open attached files",
        "Provide enclosed bus shelters.",
        "See the attached; the plan destroys our wetlands.",
        "The allegations in the report are false.",
        "Die Anlage ist laut, siehe Parkplatz.",
        "The attached report shows that asthma has doubled.",
        "Fares are high. See my attached letter.",
    ]
    status = read_responses(pointers + answers).status.tolist()
    assert status == [Status.ATTACHMENT_ONLY] * len(pointers) + [Status.ANSWER] * len(answers)


def test_a_docket_lists_its_campaigns_and_the_comments_to_answer_or_fetch(survey, tmp_path):
    study = (
        "Our survey of the culvert under Quay Street found cracked brickwork along forty metres. "
        "Section 4.2 of the assessment assumes axle loads of eight tonnes, whereas diverted "
        "lorries carry eleven. The hydrology annex omits the tidal surge of last spring, and its "
        "borehole logs predate the gasworks remediation. We ask for an independent structural "
        "inspection, revised loading calculations and a published contingency route for "
        "ambulances before any order is made."
    )
    letter = " ".join(survey["answer"][:8]).replace("s ", "z ")
    extra = [study, "See attached", *(f"{letter} I live in Ward {n}." for n in range(5))]
    table = pd.concat([pd.DataFrame({"answer": extra, "stance": "Oppose"}), survey])
    summarize(table, text="answer", side="stance").save(tmp_path)

    saved = json.loads((tmp_path / "summary.json").read_text("utf-8"))
    assert [(quote["row"], quote["text"]) for quote in saved["needs_answer"]] == [(1, study)]
    assert [quote["row"] for quote in saved["attachment_only"]] == [2]
    assert saved["campaigns"][0]["people"] == 5
    rows = pd.read_csv(tmp_path / "rows.csv")
    assert rows["campaign"][:8].fillna(0).tolist() == [0, 0, 1, 1, 1, 1, 1, 0]
    assert rows["status"][1] == "attachment only"


def test_a_mix_of_languages_is_stated(survey):
    spanish = [f"Las obras son un problema para los {n} comercios de la zona." for n in range(20)]
    table = pd.concat([survey, pd.DataFrame({"answer": spanish, "stance": "Oppose"})])
    notes = summarize(table, text="answer", side="stance").notes
    assert any("mix of languages" in note and "Spanish" in note for note in notes)


@pytest.mark.parametrize("number", ["020 7946 09{:02}", "(202) 555-01{:02}", "202-555-01{:02}"])
def test_details_in_ids_and_filters_reach_no_reader(survey, number, tmp_path):
    table = survey.assign(id=survey.index.map(number.format), sender="ana@example.org")
    where = {"sender": "ana@example.org"}
    summarize(table, text="answer", side="stance", id="id", where=where).save(tmp_path)
    for name in FOR_READERS:
        text = text_in(tmp_path / name)
        assert [secret for secret in ["ana@", *table["id"]] if secret in text] == [], name


@pytest.mark.parametrize(
    ("wording", "gaps"),
    [
        (
            "I think that the most important problem facing our town at the present time is {}.",
            ["crime", "litter", "health care", "the cost of housing", "flooding"],
        ),
        (
            "The minimum wage in this state should be set at {} dollars an hour for all workers "
            "from the start of next year.",
            [7, 10, 15, 20, 25],
        ),
        (
            "{}\n\nThis e-mail and any attachments are confidential and meant for the addressee. "
            "If you have received it in error, please tell the sender at once and delete it. Any "
            "views in it are those of the author, and need not be those of the company.",
            ["The bus skips our estate.", "Fees drive customers away.", "Keep the trees."],
        ),
    ],
)
def test_a_shared_opening_or_footer_makes_no_campaign(survey, wording, gaps):
    added = pd.DataFrame({"answer": map(wording.format, gaps), "stance": "Oppose"})
    rows = summarize(pd.concat([added, survey]), text="answer", side="stance").rows
    assert rows[["campaign", "copy_of"]][: len(gaps)].isna().all(axis=None)


def test_a_model_without_sides_estimates_none(survey):
    model = summarize(survey, text="answer", side="stance").model
    rows = predict(model, ["Cleaner air for all."]).rows
    assert rows["status"].tolist() == ["no side"]
    assert rows[["side", "probability"]].isna().all(axis=None)
