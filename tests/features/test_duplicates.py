import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from features import duplicates
from features.duplicates import find_campaigns, find_originals

BODY = (
    "I am writing about the plan to close the centre to cars. It would change how my family "
    "shops, works and gets to school, and the council should weigh that with care."
)
GREETINGS = [
    "",
    "Dear Mayor Ito, ",
    "Dear Mr. O'Neill,\n\n",
    "Hello! ",
    "Dear Councillor Love,\n",
    "To whom it may concern:\r\n",
    "To the members of the council,<br/>",
    "Councillor Díaz, ",
    "My name is Ana Ruiz and I live in Eastfield. ",
    "Sehr geehrte Damen und Herren, ",
]
SIGNATURES = [
    "",
    " Sincerely, Ana Ruiz",
    "\n\nKind regards,\nDr. J. R. Okafor\n12 Mill Lane, Eastfield EF1 2AB\njo@example.org",
    " - Resident 17",
    " -- resident 17",
    " —Ana",
    " Ana Ruiz, Eastfield.",
    " Signed, resident number 17.",
    " Yours, name17 surname4",
    " ana ruiz",
    " Signed by tenant 4 of the old mill.",
    " ANA RUIZ",
    "\nSincerely,\nAna Love\n7 Maple Close, Apt No. 3\nGrants Pass, OR\nana.love@example.org",
    "\nANA LOVE 19 HIGH STREET LEEDS",
    "\nAna Ruiz\nRetired teacher and mother of three",
    " Thanks, ana ruiz",
    " Sincerely, Bill Ruiz",
    " (Ana Ruiz, Ward 4)",
    " Thank you for your time and consideration. Ana",
    " Thanks, a retired nurse and grandmother of five.",
    "<br>Sent from my iPhone",
    " С уважением, Иван Петров",
]


def originals(texts, groups=None):
    return find_originals(texts, np.array(groups or [0] * len(texts))).tolist()


@pytest.mark.parametrize("signature", SIGNATURES)
def test_greetings_and_signatures_do_not_make_a_new_letter(signature):
    texts = [BODY] + [greeting + BODY + signature for greeting in GREETINGS]
    assert originals(texts) == [0] * len(texts)


def test_case_wrapping_and_typography_do_not_make_a_new_letter():
    letter = BODY + " It's a big step for this town."
    texts = [letter, letter.upper(), letter.replace(" to ", "\nto "), letter.replace("'", "’")]
    assert originals(texts) == [0] * 4


def test_letters_without_spaces():
    body = "市中心应该禁止汽车通行，因为空气污染已经严重影响了孩子们的健康和我们的日常生活。"
    texts = [body + "张伟", "尊敬的市长：" + body + "谢谢！王芳", body + "我反对", body + "我支持"]
    assert originals(texts) == [0, 0, 2, 3]


@pytest.mark.parametrize(
    "template",
    ["{} BODY", "BODY {}", "BODY {} BODY", "Dear Sir, {} BODY Yours, Al", "BODY Thanks. {} Al Roy"],
)
@pytest.mark.parametrize(
    "pair",
    [
        ("I support the bill.", "I don't support the bill."),
        ("I support the bill.", "I oppose the bill."),
        ("Vote Yes.", "Vote No."),
        ("SUPPORT", "OPPOSE"),
        ("PLEASE CLOSE IT", "PLEASE KEEP IT"),
        ("Ban Them", "Allow Them"),
        ("Option A,", "Option B,"),
        ("Ich bin dafür.", "Ich bin dagegen."),
        ("Do it.", "Don’t do it."),
    ],
)
def test_opposite_letters_never_merge(template, pair):
    assert originals([template.format(part).replace("BODY", BODY) for part in pair]) == [0, 1]


@pytest.mark.parametrize(
    "pair",
    [
        ("Wonderful!", "Dreadful!"),
        ("Frankly, cars help.", "Frankly, cars hurt."),
        ("Our choice is Smith.", "Our choice is Jones."),
        ("The fee should be 1.5 euros.", "The fee should be 15 euros."),
        ("Parking fees in the centre should\nrise", "Parking fees in the centre should\nfall"),
        ("", "My son has asthma and last winter he spent nine nights in hospital. Ana Ruiz"),
        ("Yours, Al", "Yours, Al. P.S. My shop lost half its trade when they tried this in May."),
    ],
)
def test_any_other_ending_is_a_voice_of_its_own(pair):
    assert originals([f"{BODY} {ending}" for ending in pair]) == [0, 1]


def test_short_answers_merge_only_when_identical():
    texts = ["I support the bill", "I don't support the bill", "Fine. Al", "Fine. Jo"]
    assert originals([*texts, texts[0]]) == [0, 1, 2, 3, 0]


def test_copies_stay_within_their_group():
    assert originals([BODY] * 4, [0, 1, -1, 1]) == [0, 1, 2, 1]


def test_a_campaign_is_long_and_has_several_copies():
    texts = ["Too dear"] * 9 + [BODY[:120]] * 2 + [BODY[30:]] * 3 + [BODY] * 4
    found = find_campaigns(texts, np.array(originals(texts)))
    assert [rows.tolist() for rows in found] == [[14, 15, 16, 17], [11, 12, 13]]


def test_nothing_to_compare():
    assert originals([]) == []
    assert originals(["", " " * 99, "." * 99, "Ana Ruiz, " * 9]) == [0, 1, 2, 3]
    assert find_campaigns([], np.array([], dtype=int)) == []


@given(
    st.lists(
        st.tuples(
            st.sampled_from(GREETINGS),
            st.sampled_from(
                [BODY, BODY.replace("would", "would not"), BODY.replace("care", "joy")]
            ),
            st.sampled_from(SIGNATURES),
            st.integers(-1, 1),
        ),
        min_size=1,
    )
)
def test_matches_comparing_the_known_bodies_across_blocks(letters):
    keys = [(body, group) for _, body, _, group in letters]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(duplicates, "_BLOCK_BYTES", 1000)
        found = originals(["".join(letter[:3]) for letter in letters], [key[1] for key in keys])
    assert found == [keys.index(key) for key in keys]
