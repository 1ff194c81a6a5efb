"""Ratings and dates, as people's exports spell them."""

import datetime

import pytest

from spacy_absa.errors import InputError
from spacy_absa.report.values import parse_dates, parse_ratings


def test_spellings_of_ratings():
    fours = [
        "4",
        "4.0",
        "4,0",
        "4/5",
        "4.0 out of 5 stars",
        "Rated 4 of 5",
        "４星",
        "四星",
        "★★★★☆",
    ]
    assert parse_ratings([*fours, "", "good", "2026-01-04", "4000"]) == dict.fromkeys(fours, 4)
    assert parse_ratings(["star-4", "四星半"]) == {"star-4": 4, "四星半": 4.5}


@pytest.mark.parametrize(
    ("ratings", "strays"),
    [
        ("1 2 5 5 5", "#DIV/0! #N/A Err:502 999 -1 -99"),
        ("1 3 4 5 5 " * 20, "99 9"),
        ("1/5 2/5 4", "7/5 999"),
        ("0 2 3 9 10", "999"),
        ("8/10 3 9", ""),
        ("5 40 60 80 100", "999"),
        ("4 8 12 18", ""),
        ("-2 -1 0 1 2", "-9"),
    ],
)
def test_a_rating_off_the_scale_is_unread(ratings, strays):
    assert {*parse_ratings([*ratings.split(), *strays.split()])} == {*ratings.split()}


@pytest.mark.parametrize(
    ("fives", "others"),
    [
        ("4/5", "8/10"),
        ("1/5 2/5 1/5", "10 9 10"),
        ("4 5", "8/10"),
        ("4 5", "80%"),
        ("1 2 5 5", "99"),
        ("1 5", "60 80 100"),
    ],
)
def test_two_scales_stop_it_until_one_is_named(fives, others):
    cells = [*fives.split(), *others.split()]
    with pytest.raises(InputError, match=r"different scales.*--rating-scale"):
        parse_ratings(cells)
    assert {*parse_ratings(cells, 5)} == {*fives.split()}


@pytest.mark.parametrize(
    "spelling",
    [
        *(
            "2026-01-25",
            "2026/1/25 9:30",
            "2026-01-25T23:30:00.123+08:00",
            "2026年1月25日 下午3:20",
        ),
        *("25.01.2026", "1/25/26 3:20 PM", "20260125", "46047", "1769300000", "1769300000000"),
        *(
            "25 Jan 2026",
            "Reviewed in Canada on January 25, 2026",
            "Sun, 25 Jan 2026 10:00:00 GMT",
            "Sun 25/01/2026 10:30 CET",
            "2026-01-25 10:00:00+00",
            "2026年1月25日在美国发布评论",
            "20260125103000",
        ),
    ],
)
def test_spellings_of_dates(spelling):
    found = parse_dates(
        [spelling, "yesterday", "25 Jan", "2026-13-45", "9999-12-31", "3 Okt 2026", "3", ""], "auto"
    )
    assert found == {spelling: datetime.date(2026, 1, 25).toordinal()}


def test_the_order_of_day_and_month_is_never_guessed():
    february = datetime.date(2026, 2, 1).toordinal()
    assert parse_dates(["01/02/2026", "13/02/2026"], "auto")["01/02/2026"] == february
    assert parse_dates(["02/01/2026"], "mdy")["02/01/2026"] == february
    for unclear in (["01/02/2026"], ["13/02/2026", "02/13/2026"], ["26/01/05", "26/01/09"]):
        with pytest.raises(InputError, match="--date-order"):
            parse_dates(unclear, "auto")
