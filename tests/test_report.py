"""What the report counts."""

import datetime
import json
import re
from pathlib import Path

import numpy as np
import pytest
from helpers import result

from spacy_absa.errors import InputError
from spacy_absa.pipeline.phrases import PhraseVectors
from spacy_absa.report import grouping
from spacy_absa.report.build import Questions, Report
from spacy_absa.report.shares import Share, chance_of_rise
from spacy_absa.report.values import parse_dates, parse_ratings


@pytest.fixture(scope="module")
def vectors(shipped):
    return PhraseVectors(shipped)


def counts(findings):
    return [(finding.name, finding.share.part) for finding in findings]


def test_a_review_counts_once_and_a_mixed_one_on_each_side(vectors):
    mixed = {"size": {"polarity": "mixed", "confidence": 0.9, "evidence": []}}
    records = [
        result("battery 电池 battery", "-battery", "-电池"),
        result("battery Batteries", "+battery", "-Batteries", categories=mixed),
        result("電池 charger 太小", "-電池", "-charger", "-!太小"),
        result("偏小 太大 fan", "-!偏小", "-!太大", "0fan"),
        result("太小", "-!太小"),
        result(" "),
        result("x") | {"error": "No"},
        result("No  COMMENT", "-!No"),
    ]
    report = Report(records, vectors, Questions(ignored_texts=["no comment"]), {})
    assert counts(report.complaints) == [("太小", 3), ("电池", 3), ("charger", 1), ("太大", 1)]
    assert counts(report.praise) == [("电池", 1)]
    assert report.complaining.share == (5, 5)
    assert [(c.negative.share, c.positive.share) for c in report.categories] == [((1, 5), (1, 5))]
    assert report.tally.left_out == {"textless": 1, "errors": 1, "ignored": 1}


def test_no_chain_of_neighbours_joins_two_things(monkeypatch):
    monkeypatch.setattr(grouping, "_BLOCK", 2)
    places = np.array([0, 1, 2, 3, 0.5, 1.9, 9])
    leaders = grouping.choose_leaders(7, lambda a, b: 1 - abs(places[a, None] - places[b]))
    assert leaders == [0, 0, 2, 2, 0, 2, 6]


def test_stars_dates_and_groups(vectors):
    def review(day, *said, stars=5, shop="A"):
        fields = {"Stars": stars, "On": f"2026-01-{day:02}", "Shop": shop}
        return result("battery fan", *said) | {"fields": fields}

    records = [review(1 + i % 20, *["-fan"] * (i < 6), stars=4 + i % 2) for i in range(60)]
    records += [review(25, "-battery", stars="1 star", shop="b") for _ in range(12)]
    records += [review(26, stars="n/a", shop="B") for _ in range(8)]
    report = Report(records, vectors, Questions("stars", "on", "auto", "shop"), {})
    (worst, gap), _ = report.costs
    assert (worst.name, gap.inside, gap.outside, gap.share) == ("battery", 1, 4.5, (12, 72))
    assert report.ratings.unread == ["n/a"] * 8
    assert report.trends.split == datetime.date(2026, 1, 25)
    assert [trend[1:4] for trend in report.trends.shown] == [
        ((0, 60), (12, 20), True),
        ((6, 60), (0, 20), False),
    ]
    assert [(g.name, g.worst) for g in report.comparison.groups] == [
        ("A", [("fan", (6, 60))]),
        ("b", [("battery", (12, 20))]),
    ]
    with pytest.raises(InputError, match="Expected ratings in the column 'shop'"):
        Report(records, vectors, Questions("shop"), {})
    with pytest.raises(InputError, match="The columns are: 'Stars', 'On', 'Shop'"):
        Report(records, vectors, Questions("rating"), {})


def test_intervals_and_chances():
    assert Share(1, 10).interval == pytest.approx((0.0179, 0.4042), abs=1e-4)
    assert chance_of_rise(Share(1, 4), Share(3, 4)) == pytest.approx(17 / 70)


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


def test_ratings_off_the_scale_are_reported_and_not_averaged(absa):
    records = [result("fan", "-fan") | {"fields": {"stars": n}} for n in (1, 2, 99)]
    Path("in.jsonl").write_text("\n".join(map(json.dumps, records)))
    told = absa("report", "in.jsonl", "--rating-column=stars", "--rating-scale=5").stderr
    assert "count as empty, such as '99'" in told
    assert "<b>1.5 ★</b>" in Path("report.html").read_text("utf-8")


@pytest.mark.parametrize("option", ["--group-by", "--rating-column", "--date-column"])
def test_a_second_column_is_refused(absa, option):
    told = absa("report", "in.jsonl", option, "shop", option, "product", code=1).stderr
    assert f"{option} takes one column, but got 'shop', 'product'" in told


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


def test_groups_are_saved_corrected_and_given_back(absa):
    records = [result("battery 电池", "-battery"), result("电池", "-电池"), result("plug", "-plug")]
    Path("in.jsonl").write_text("\n".join(map(json.dumps, records)))

    def shown(*options):
        absa("report", "in.jsonl", "--overwrite", *options)
        page = Path("report.html").read_text("utf-8")
        return re.findall(r'data-reviews="(\d+)".*?class="name">(.*?)<', page, re.DOTALL)

    assert shown("--save-groups", "groups.xlsx") == [("2", "电池"), ("1", "plug")]
    assert shown("--groups=groups.xlsx", "--save-groups=groups.csv") == [
        ("2", "电池"),
        ("1", "plug"),
    ]
    table = Path("groups.csv").read_text("utf-8")
    table = table.replace("battery,电池", "battery,Power").replace("plug,plug", "plug,power")
    Path("groups.csv").write_text(table, "utf-8")
    assert shown("--groups", "groups.csv") == [("2", "Power"), ("1", "电池")]
