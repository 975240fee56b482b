import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.refusals import Refusal
from rules.dice.expressions import Named, Pool, Reading, Silhouette, Sum, Term, Threshold
from rules.dice.notation import parse, parse_all
from rules.dice.silhouette import Modifier


@pytest.mark.parametrize(
    ("typed", "roll"),
    [
        ("3", Silhouette(3)),
        *((typed, Silhouette(3, 1)) for typed in ["3+1", "sil3+1", "3/+1", "3d6k1+1", "3d6kh1 + 1", " SIL 3 + 1 "]),
        *((typed, Silhouette(3, -1)) for typed in ["3-1", "3−1", "3–1", "3 — 1", "３－１", "3/-1"]),
        *((typed, Silhouette(0)) for typed in ["0", "sil0", "unskilled", "Unskilled", "2d6kl1"]),
        ("Sil3", Silhouette(3)),
        ("sil3+2-1", Silhouette(3, 1)),
        ("2/0", Silhouette(2)),
        ("unskilled-1", Silhouette(0, -1)),
        ("small arms", Named("small arms")),
        ("dodge-1", Named("dodge", -1)),
        ("agi", Named("agi")),
        ("iw jamming", Named("iw jamming")),
        ("hand-to-hand + 1", Named("hand-to-hand", 1)),
        ("3d6+1", Sum((Term(3, 6),), 1)),
        ("3D6", Sum((Term(3, 6),))),
        ("d20", Sum((Term(1, 20),))),
        ("d%", Sum((Term(1, 100),))),
        ("2d8+1d4-1", Sum((Term(2, 8), Term(1, 4)), -1)),
        ("d20-d4", Sum((Term(1, 20), Term(1, 4, sign=-1)))),
        ("5+d6", Sum((Term(1, 6),), 5)),
        ("4d6kh3", Sum((Term(4, 6, keep=3),))),
        ("2d20kh", Sum((Term(2, 20, keep=1),))),
        ("2d20KL+3", Sum((Term(2, 20, keep=1, lowest=True),), 3)),
    ],
)
def test_reads_a_roll(typed, roll):
    assert parse(typed) == Reading(roll)


@pytest.mark.parametrize(
    ("typed", "versus", "roll", "against"),
    [
        ("3+1 vs 5", "", Silhouette(3, 1), Threshold(5)),
        ("3+1VS5", "", Silhouette(3, 1), Threshold(5)),
        ("3+1 vs. 0", "", Silhouette(3, 1), Threshold(0)),
        ("3+1", "5", Silhouette(3, 1), Threshold(5)),
        ("3+1", "vs 5", Silhouette(3, 1), Threshold(5)),
        ("3+1 vs 40", "", Silhouette(3, 1), Threshold(40)),
        ("3+1 vs 2+1", "", Silhouette(3, 1), Silhouette(2, 1)),
        ("3+1 vs sil2", "", Silhouette(3, 1), Silhouette(2)),
        ("dodge vs small arms", "", Named("dodge"), Named("small arms")),
        ("d20+2 versus d20", "", Sum((Term(1, 20),), 2), Sum((Term(1, 20),))),
        ("d8 d10 vs d6", "", Pool((8, 10)), Pool((6,))),
        ("d8,d10", "d6", Pool((8, 10)), Pool((6,))),
        ("2d8, d10 vs 4", "", Pool((8, 8, 10)), Threshold(4)),
        ("d8 vs d6", "", Pool((8,)), Pool((6,))),
    ],
)
def test_reads_the_opposition(typed, versus, roll, against):
    assert parse(typed, versus) == Reading(roll, against)


@pytest.mark.parametrize("gap", [" ", " # ", "#", " ! ", "!", ", ", ": "])
def test_a_label_follows_the_roll(gap):
    assert parse(f"3+1{gap}snap shot") == Reading(Silhouette(3, 1), None, "snap shot")
    assert parse(f"3+1 vs 5{gap}snap shot") == parse("3+1", f"5{gap}snap shot")


@pytest.mark.parametrize(
    "label",
    [
        "2nd shot",
        "at 40m",
        "AK-47",
        "go! now",
        "soldier #2",
        "@everyone",
        "<@123>",
        "**hard**",
        "(prone)",
        "🎯",
        "dive",
    ],
)
def test_a_label_is_kept_as_typed(label):
    assert parse(f"3+1 {label}") == Reading(Silhouette(3, 1), None, label)


def test_anything_after_a_hash_is_a_label():
    assert parse("3+1 # 2d6 vs 5").label == "2d6 vs 5"


@pytest.mark.parametrize(
    "typed",
    [
        *["3+1 2d6", "3+1+d6", "3 1", "3,1", "3+1.5", "3+-1", "3/1", "3+", "3+agi", "3+1 (2)", "3+1 >= 5"],
        *["3+1 aim+1", "3+1 wound-1", "3+1 - wounds", "3+1 vs 5 vs 6"],
        *["3 plus 1", "3+1 v 5", "4d6+1 drop lowest"],
        *["4d6 r1", "2d6 !+1", "2d6 ! vs 5", "d8 d10+1 vs d6", "dodge 2", "dodge d6"],
    ],
)
def test_what_may_have_been_meant_to_count_is_never_a_label(typed):
    with pytest.raises(Refusal, match=r"I can't read .* after #"):
        parse(typed)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "dice are missing"),
        ("3+1 vs", "dice are missing"),
        ("d8 d10", "against one die"),
        ("d8 vs d6 d6", "against one die"),
        ("d8 d20 vs d6", "no d20"),
        ("3d6k4", "keep 4 of 3"),
        ("3d6k0", "keep 0 of 3"),
        ("0d6", "from 1 to 100"),
        ("d0", "1,000 sides"),
        ("9999999d6", "100 dice"),
        ("d6 9999999999d6 vs d6", "100 dice"),
        ("3+9999999", "1,000,000"),
    ],
)
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse(typed)


def test_the_opposition_is_given_once():
    with pytest.raises(Refusal, match="two things to beat"):
        parse("3 vs 4", "5")


@pytest.mark.parametrize(
    ("most", "too_many", "figure"),
    [
        ("30", "31", "30 dice"),
        ("30d6k1", "31d6k1", "30 dice"),
        ("3 vs sil30", "3 vs sil31", "30 dice"),
        ("100d6", "101d6", "100 dice"),
        ("60d6+40d4", "60d6+41d4", "100 dice"),
        ("d1000", "d1001", "1,000 sides"),
        ("3 " + "x" * 198, "3 " + "x" * 199, "200 characters"),
    ],
)
def test_a_limit_is_refused_with_its_figure(most, too_many, figure):
    parse(most)
    with pytest.raises(Refusal, match=figure):
        parse(too_many)


terms = st.builds(Term, st.integers(1, 9), st.sampled_from([2, 4, 6, 20, 1000]), st.sampled_from([1, -1]))


@given(st.lists(terms | st.integers(-99, 99), max_size=8), terms, st.sampled_from(["", " "]), st.sampled_from("-−–"))
def test_every_term_of_a_sum_counts(parts, first, space, minus):
    def typed(part):
        negative, size = (part < 0, abs(part)) if isinstance(part, int) else (part.sign < 0, str(part)[1:])
        return f"{space}{minus if negative else '+'}{space}{size}"

    dice = tuple(part for part in [first, *parts] if isinstance(part, Term))
    modifier = sum(part for part in parts if isinstance(part, int))
    assert parse("".join(map(typed, [first, *parts]))) == Reading(Sum(dice, modifier))


WORDS = [*"0123456789+-−/*,.!:()% ", " ", " ", "d", "D", "d6", "d8", "k", "kh", "kl", "sil", " vs ", "dodge", " shot"]


@pytest.mark.heavy
@settings(max_examples=1500)
@given(st.lists(st.sampled_from(WORDS), max_size=10).map("".join).filter(lambda typed: "!" not in typed[:-1]))
def test_no_die_or_signed_number_ends_up_in_a_label(typed):
    try:
        reading = parse(typed)
    except Refusal:
        return
    assert reading.label in typed
    assert not re.search(r"(?i)\b\d*d\d|(^|\s)[-−+]\s*\d|\bvs\s*\d", reading.label)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS) | st.characters(), max_size=30).map("".join), st.text(max_size=5))
def test_any_text_is_read_within_the_limits_or_refused(typed, versus):
    try:
        reading = parse(typed, versus)
    except Refusal as refusal:
        assert str(refusal).endswith(".")
    else:
        assert parse(str(reading.roll) + " vs 3").roll == reading.roll or isinstance(reading.roll, Pool)


AGI_AND_RANGE = Silhouette(3, 0, (Modifier(1, "AGI"), Modifier(-1, "range")))
D20 = Term(1, 20)


@pytest.mark.parametrize(
    ("typed", "reading"),
    [
        *(
            (typed, Reading(AGI_AND_RANGE))
            for typed in ("3 +1 AGI -1 range", "3+1[AGI]-1[range]", "3d6k1+1[AGI] −1 [range]")
        ),
        ("3 +1 AGI -1 range vs 5 # snap", Reading(AGI_AND_RANGE, Threshold(5), "snap")),
        ("3+1 AGI", Reading(Silhouette(3, 1), None, "AGI")),
        ("3+1 against the wall", Reading(Silhouette(3, 1), None, "against the wall")),
        *((typed, Reading(Silhouette(3, 1))) for typed in ("3D+1", "3d +1", "3 dice +1", "(3+1)", "/r 3+1")),
        *(
            (f"3+1 {word} 5", Reading(Silhouette(3, 1), Threshold(5)))
            for word in ("against", "TN", "dc", ">", "threshold")
        ),
        *(
            (f"{roll}{versus}5", Reading(AGI_AND_RANGE, Threshold(5)))
            for roll in ("3+1[AGI]-1[range]", "3 +1 AGI -1 range", "3+1 (AGI) -1 (range)", "3[Dodge]+1[AGI]-1 [range]")
            for versus in (" against ", " TN: ", ">", ", vs ", " vs threshold ", " against a ", " to beat ")
        ),
        ("3+1[AGI]-1[range] snap shot", Reading(AGI_AND_RANGE, None, "snap shot")),
        ("3+1 [snap shot] at Bob", Reading(Silhouette(3, 1), None, "[snap shot] at Bob")),
        ("3+1 (snap shot)", Reading(Silhouette(3, 1), None, "(snap shot)")),
        ("d8[quality] d10[FP] vs d6[range]", Reading(Pool((8, 10)), Pool((6,)))),
        ("dodge tn 5", Reading(Named("dodge"), Threshold(5))),
        ("gunnery (air) -1", Reading(Named("gunnery (air)", -1))),
        ("(1d6+2)*10", Reading(Sum((Term(1, 6, times=10),), 20))),
        ("2*(d6-1)+3", Reading(Sum((Term(1, 6, times=2),), 1))),
        ("d8-(d4+1)", Reading(Sum((Term(1, 8), Term(1, 4, sign=-1)), -1))),
        *((typed, Reading(Sum((Term(1, 10, times=10),)))) for typed in ("1d10x10", "1d10 × 10", "10*d10")),
        ("(1d20+7)", Reading(Sum((D20,), 7))),
        ("4d6dl1", Reading(Sum((Term(4, 6, keep=3),)))),
        ("4d6d1", Reading(Sum((Term(4, 6, keep=3),)))),
        ("Roll 4d6 drop the lowest", Reading(Sum((Term(4, 6, keep=3),)))),
        ("４ｄ６ keep highest 3", Reading(Sum((Term(4, 6, keep=3),)))),
        ("2d20 keep low +5", Reading(Sum((Term(2, 20, keep=1, lowest=True),), 5))),
        ("4d6dh1", Reading(Sum((Term(4, 6, keep=3, lowest=True),)))),
        ("2d6!+1 fire", Reading(Sum((Term(2, 6, explodes=True),), 1), None, "fire")),
        ("1d20+5 adv", Reading(Sum((Term(2, 20, keep=1),), 5))),
        ("1d20 dis sneak", Reading(Sum((Term(2, 20, keep=1, lowest=True),)), None, "sneak")),
        *(
            (typed, Reading(Silhouette(3, 1), None, "Gunnery"))
            for typed in ("(Gunnery) sil3 + 1", "Gunnery: 3+1", "[Gunnery] 3+1")
        ),
    ],
)
def test_other_bots_spellings_and_plain_speech(typed, reading):
    assert parse(typed) == reading


@pytest.mark.parametrize(
    ("typed", "rolls"),
    [
        *((typed, ["2+1"] * 3) for typed in ("3x 2+1", "2+1 x3", "3 x 2+1")),
        ("6 4d6k3", ["4d6k3"] * 6),
        ("2+1 vs 4 x2", ["2+1 vs 4"] * 2),
        ("2+1; 3", ["2+1", "3"]),
        ("dodge; notice", ["dodge", "notice"]),
        ("1d20+5, 2d6+3", ["1d20+5", "2d6+3"]),
        ("1d20, 2d6", ["1d20", "2d6"]),
        ("1d20+5 attack; 2d6 damage", ["1d20+5 attack", "2d6 damage"]),
        ("3+1 slowly; carefully", ["3+1 # slowly; carefully"]),
    ],
)
def test_repeats_and_several_rolls(typed, rolls):
    assert parse_all(typed) == tuple(map(parse, rolls))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("p sil3 ! sneak", "“p” is another bot's flag.*hidden:True"),
        ("1d20 -h", "“-h” is another bot's flag"),
        ("21x 2", "from 1 to 20 rolls"),
        ("10x 2; 11x 3", "that is 21"),
        ("2d6 adv", "for a sum with one d20"),
        ("3+1 adv", "I can't read “adv”"),
        ("1d20 ea", "I can't read “ea”"),
        ("d6*d6", "not by other dice"),
        ("(d6+2", "bracket is left open"),
        ("d1!", "two sides or more"),
        ("4d6dl4", "can't drop 4 of 4"),
        ("5d10>7", "don't count the dice"),
        ("d6*1000*1000*1000", "go up to 1,000,000"),
    ],
)
def test_the_newer_forms_refuse_with_their_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_all(typed)
