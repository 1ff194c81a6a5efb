"""The encoding, the column, the header and the quotes are guessed only where that is safe."""

import pytest
from readers import reader, texts

from spacy_absa.errors import InputError

SIMPLE = "review,stars\n音质很好，物流很快,5\nThe kettle boils fast,5\n电池太差了,1\n"
TRADITIONAL = "review,stars\n音質很好，物流很快,5\nThe kettle boils fast,5\n電池太差了,1\n"
TITLE = "Portable Charger Power Bank Ultra Compact External Battery Pack for Phones and More"


@pytest.fixture
def read(tmp_path):
    return reader(tmp_path)


@pytest.mark.parametrize(("content", "encoding"), [(SIMPLE, "gbk"), (TRADITIONAL, "cp950"), (SIMPLE, "utf-8")], ids=range(3))  # fmt: skip
def test_a_cut_character_is_named_and_changes_no_encoding(read, content, encoding):
    with pytest.raises(InputError, match="Line 5 .* not valid (gb18030|cp950|utf-8)"):
        read(content.encode(encoding) + "很好用".encode(encoding)[:-1] + b",5\n")


@pytest.mark.parametrize("named", [False, True])
@pytest.mark.parametrize(
    ("content", "encoding", "euro"),
    [(SIMPLE, "gbk", b"\x80"), (TRADITIONAL, "big5", b"\x80"), (TRADITIONAL, "big5", b"\xa3\xe1")],
    ids=range(3),
)
def test_the_euro_sign_as_windows_writes_it(read, content, encoding, euro, named):
    content = content.encode(encoding) + "花了20".encode(encoding) + euro + b"," + euro + b"5\n"
    found = read(content, encoding=encoding if named else None)
    assert found[-1][1:] == ("花了20€", None, {"stars": "€5"})


@pytest.mark.parametrize("name", ["big5-hkscs", "Big5HKSCS"])
def test_hong_kong_characters(read, name):
    assert texts(read("評論\n啲嘢食好好味\n".encode("big5hkscs"), encoding=name)) == [(2, "啲嘢食好好味")]  # fmt: skip


@pytest.mark.parametrize("text", ["Only £5", "It isn’t 20°C", "Sehr schön, größer als erwartet"])
def test_a_few_western_letters(read, text):
    assert texts(read(f"text\n{text}\n".encode("cp1252"))) == [(2, text)]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_with_no_mark(read, encoding):
    assert read(SIMPLE.encode(encoding)) == read(SIMPLE)


@pytest.mark.parametrize(("text", "encoding"), [("電池の持ちが悪いです", "cp932"), ("배터리가 너무 빨리 닳아요", "cp949"), ("Отличный телефон", "cp1251")])  # fmt: skip
def test_other_encodings_must_be_named(read, text, encoding):
    content = f"text\n{text}\n".encode(encoding)
    with pytest.raises(InputError, match="--encoding"):
        read(content)
    assert texts(read(content, encoding=encoding)) == [(2, text)]


@pytest.mark.parametrize(
    "content",
    [
        f"product_title,customer_review\n{TITLE},Too heavy\n",
        f"ItemName,REVIEW BODY,review_date\n{TITLE},Too heavy,Reviewed in the United States in May\n",
        "商品标题,初次评价\n2026新款夏季纯棉短袖T恤男宽松潮流百搭半袖上衣,Too heavy\n",
        "评价,评论详情\n好评,Too heavy\n",
        "content,replyContent\nToo heavy,Thank you for telling us what you think of it\n",
        "review,seller_comment,comments\nToo heavy,Thank you for telling us what you think,3\n",
        "name,message\nAnn Lee,Too heavy\nBo,Fine\n",
    ],
)
def test_the_column_is_known_by_its_name(read, content):
    assert read(content)[0].text == "Too heavy"


@pytest.mark.parametrize(
    "content",
    [
        "id,rating,product\nA1,2,Phone\n",
        f"id,rating,listing\nA1,2,{TITLE}\n",
        "review,rating,review\nGreat battery,5,电池很好\n",
        "初次评价,追加评价\n质量很好,用了一周就坏了，客服也不理人，非常失望\n",
        "customer_review,message\nToo heavy,Thanks for your feedback\nCold soup,We are sorry\n",
        "said,message\nThe soup was cold,Thanks for all of your feedback\nThe staff were rude,We are sorry\n",
        "review,said\n5,The soup was cold\n",
        "review,title\npositive,The soup was hot and tasty\n",
        "review,details\nVery satisfied,The soup was hot and the staff were kind\n",
        "id,preview\n1,The soup was\n",
        "Ignore the bad reviews\nCold soup\n",
        "Great battery\nCold soup\n",
        "1,No comment\n2,Cold soup\n",
    ],
)
def test_no_other_column_is_guessed(read, content):
    with pytest.raises(InputError, match="Name one with --text-column"):
        read(content)


def test_a_header_is_not_sought_among_values(read):
    content = "customer,type,details\nAl,Bug,It broke\nCy,Feedback,Good value\n"
    with pytest.raises(InputError, match="'customer', 'type', 'details'"):
        read(content)


def test_with_no_header_only_one_column_may_have_words(read):
    with pytest.raises(InputError, match="--text-column"):
        read(f"{TITLE},Bad\n", header=False)


QUALTRICS = "StartDate,ResponseId,Q1,Q2\n"
QUESTIONS = "Start Date,Response ID,How likely are you to return?,What was bad about the service?\n"
IMPORT_IDS = ",".join(['"{""ImportId"":""QID1""}"'] * 4) + "\n"


@pytest.mark.parametrize("columns", [(), ["q2"]])
@pytest.mark.parametrize(
    "top",
    [
        QUALTRICS + QUESTIONS + IMPORT_IDS,
        QUALTRICS + QUESTIONS,
        QUALTRICS + "开始日期,回复编号,您会再来吗？,哪里不好？\n",
        "Start Date,Respondent ID,Q1,Q2\n,,Response,Open-Ended Response\n",
        "Survey\n\nwhen,who,Q1,Q2\n,,Response,Open-Ended Response\n",
    ],
    ids=range(5),
)
def test_a_surveys_further_headers_are_no_answers(read, top, columns):
    found = read(top + "2026-01-25,R_1,3,The soup was cold\n" * 2, columns=columns)
    assert texts(found) == [(top.count("\n") + i, "The soup was cold") for i in (1, 2)]


def test_a_first_answer_with_gaps_is_no_header(read):
    assert len(read("Respondent ID,review\n,Cold soup\n2,Response\n")) == 2


def test_the_headers_of_joined_files_are_no_reviews(read):
    content = "id,review\n1,a\n2,b\n3,c\nid,review\n4,d\n"
    assert texts(read(content)) == [(2, "a"), (3, "b"), (4, "c"), (6, "d")]


@pytest.mark.parametrize(
    "content",
    [
        'review\n"Great phone\nAwful battery\n物流很快\nToo small at 5"\nRude staff\n',
        'review\n"Great phone\nAwful, sadly\n物流很快\nSo much for premium"\nRude staff\n',
        'review\n"Great phone\nAwful battery\n物流很快\nToo small at 5"\n"Rude, slow"\n',
        'name,review\nAnn,"Great phone\nBob,Awful\nCy,物流很快\nDee,Too small at 5"\nEd,Rude\n',
        'review;name\n"Great phone;Ann\nAwful;Bob\n物流很快;Cy\nSo small";Dee\n"Rude, slow";Ed\n',
    ],
)
def test_two_stray_quotes_join_no_rows(read, content):
    with pytest.raises(InputError, match="row 2 joins 4 lines.*--quotes text"):
        read(content)
    assert len(read(content, quotes="text")) == 5


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ('review\n"Good\nbut slow"\n"Fine, I guess"\n', "Good\nbut slow"),
        ('"review"\n"Good\nbut slow"\n', "Good\nbut slow"),
        ('name,review\nAnn,"Good\nbut slow"\n', "Good\nbut slow"),
        ('name,review\nAnn,"Good\nSlow, though"\nBo,"A 5"" fan"\n', "Good\nSlow, though"),
        ('review,stars\n"Good,fast\nLoud",4\n', "Good,fast\nLoud"),
    ],
)
def test_line_breaks_in_proper_quotes_need_no_option(read, content, text):
    assert read(content)[0].text == text
