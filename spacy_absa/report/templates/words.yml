# A key with _one after it is the form for an {n} of 1.
title: {en: "What customers say", zh: "顾客怎么说"}
space: {en: " ", zh: ""}
comma: {en: ", ", zh: "、"}
and: {en: " and ", zh: "和"}
"yes": {en: "yes", zh: "是"}
blank: {en: "(empty)", zh: "（空白）"}
files: {en: "{n} files", zh: "{n} 个文件"}
span: {en: "{first} to {last}", zh: "{first}至{last}"}
months: {en: "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec", zh: "1月 2月 3月 4月 5月 6月 7月 8月 9月 10月 11月 12月"}
date_day: {en: "{day} {month} {year}", zh: "{year}年{month}{day}日"}
date_week: {en: "week of {day} {month} {year}", zh: "{year}年{month}{day}日当周"}
date_month: {en: "{month} {year}", zh: "{year}年{month}"}
date_quarter: {en: "Q{quarter} {year}", zh: "{year}年第{quarter}季度"}
date_year: {en: "{year}", zh: "{year}年"}
date_week_tick: {en: "{day} {month}", zh: "{month}{day}日"}
date_month_tick: {en: "{month}", zh: "{month}"}
reviews: {en: "{n} reviews", zh: "{n} 条评论"}
reviews_one: {en: "1 review", zh: "1 条评论"}
of: {en: "{part} of {total}", zh: "{total} 条中 {part} 条"}

# The summary
summary: {en: "Summary", zh: "摘要"}
topic_first: {en: "Fix first", zh: "先解决"}
topic_rising: {en: "Rising", zh: "在上升"}
topic_worst: {en: "Does worst", zh: "最差"}
topic_asked: {en: "Asked for", zh: "需求"}
topic_liked: {en: "Liked", zh: "称赞"}
first: {en: "The commonest complaint is {name}, in {share} of the reviews.", zh: "最常见的抱怨是{name}，占评论的 {share}。"}
first_none: {en: "No complaint names anything to fix.", zh: "没有指出具体问题的抱怨。"}
with_share: {en: "{name} ({share})", zh: "{name}（{share}）"}
next: {en: "Next come {list}.", zh: "其次是{list}。"}
next_one: {en: "Next comes {list}.", zh: "其次是{list}。"}
costliest:
  en: "The rating suffers most from {name}: those reviews give {inside}, and the rest {outside}."
  zh: "最拉低评分的是{name}：这些评论平均 {inside} 分，其余 {outside} 分。"
rose:
  en: "Complaints of {name} rose from {before} to {after} of the reviews, starting {period}."
  zh: "自{period}起，{name}的抱怨从评论的 {before} 升至 {after}。"
rose_too: {en: "{n} more have risen too.", zh: "另有 {n} 项也在上升。"}
rose_too_one: {en: "One more has risen too.", zh: "另有 1 项也在上升。"}
rose_none: {en: "No complaint is clearly rising.", zh: "没有明显上升的抱怨。"}
worst:
  en: "{product} does worst: {share} of its reviews complain, against {rest} of the others."
  zh: "{product} 表现最差：{share} 的评论有抱怨，其余为 {rest}。"
worst_unsure:
  en: "{product} does worst, though that may be chance: {share} of its reviews complain, against {rest} of the others."
  zh: "{product} 表现最差，但可能出于偶然：{share} 的评论有抱怨，其余为 {rest}。"
worst_for: {en: "Its top complaint is {name}.", zh: "其最常见的抱怨是{name}。"}
asked: {en: "The commonest request is {name}, in {share} of the reviews.", zh: "最常见的需求是{name}，占评论的 {share}。"}
asked_none: {en: "Nobody asks for anything in particular.", zh: "没有具体的需求。"}
liked: {en: "The commonest praise is {name}, in {share} of the reviews.", zh: "最常见的称赞是{name}，占评论的 {share}。"}
liked_none: {en: "Nothing in particular is praised.", zh: "没有具体的称赞。"}
all_reviews: {en: "Reviews", zh: "评论"}
total_complaint: {en: "Complain", zh: "有抱怨"}
total_request: {en: "Ask for something", zh: "有需求"}
total_praise: {en: "Praise", zh: "有称赞"}
mean_rating: {en: "Mean rating", zh: "平均评分"}
rated: {en: "{n} rated", zh: "{n} 条有评分"}
read_all: {en: "Read them", zh: "查看原文"}

# Rankings
section_complaint: {en: "Complaints", zh: "抱怨"}
section_request: {en: "Requests", zh: "需求"}
section_praise: {en: "Praise", zh: "称赞"}
section_criticised: {en: "Categories criticised", zh: "被抱怨的类别"}
section_praised: {en: "Categories praised", zh: "被称赞的类别"}
section_emotion: {en: "Emotions", zh: "情绪"}
kind_complaint: {en: "Complaint", zh: "抱怨"}
kind_request: {en: "Request", zh: "需求"}
kind_praise: {en: "Praise", zh: "称赞"}
kind_lukewarm: {en: "Lukewarm", zh: "一般"}
kind_criticised: {en: "Category criticised", zh: "被抱怨的类别"}
kind_praised: {en: "Category praised", zh: "被称赞的类别"}
kind_emotion: {en: "Emotion", zh: "情绪"}
emotion_happiness: {en: "happiness", zh: "高兴"}
emotion_sadness: {en: "sadness", zh: "难过"}
emotion_anger: {en: "anger", zh: "愤怒"}
emotion_fear: {en: "fear", zh: "害怕"}
emotion_surprise: {en: "surprise", zh: "惊讶"}
how_to_read:
  en: "Each bar is a share of the reviews, and the thin line on it is its 95% interval."
  zh: "条形表示占评论的比例，上面的细线是 95% 置信区间。"
how_to_open: {en: "Choose a line to read its reviews.", zh: "点击任一项可查看原文。"}
no_script:
  en: "With JavaScript on, this page also has trends, filters and the reviews themselves."
  zh: "启用 JavaScript 后，本页还可查看趋势、筛选和评论原文。"
nothing: {en: "None was found.", zh: "没有发现。"}
more: {en: "Show more ({n} left)", zh: "显示更多（还有 {n} 项）"}
others: {en: "And {n} more.", zh: "另有 {n} 项。"}
rising: {en: "▲ since {period}", zh: "▲ 自{period}起"}
costs: {en: "What complaints cost", zh: "抱怨拉低了多少评分"}
costs_note:
  en: "How much lower the mean rating is than that of the reviews without each complaint. Complaints come together, so these don’t add up, and need not be causes."
  zh: "整体平均分比没有该抱怨的评论低多少。抱怨常常同时出现，所以不能相加，也未必是因果关系。"
with_without: {en: "{inside} ★ with it, {outside} ★ without", zh: "有此抱怨 {inside} ★，其余 {outside} ★"}
too_few: {en: "There are too few reviews to tell.", zh: "评论太少，无法判断。"}
products: {en: "By {name}", zh: "按“{name}”比较"}
products_note:
  en: "The share of reviews that complain, worst first. One with few reviews is ranked nearer the middle."
  zh: "有抱怨的评论所占比例，最差的在前。评论少的排名会向中间靠拢。"
uncertain: {en: "uncertain: few reviews", zh: "评论少，不确定"}
top_complaint: {en: "Top complaint: {name} ({n})", zh: "最常见的抱怨：{name}（{n} 条）"}

# Trends and comparing
trends: {en: "Trends", zh: "趋势"}
trends_note:
  en: "The share of each period’s reviews that make a complaint: those that are rising, and then the commonest. A pale bar has fewer than {n} reviews behind it."
  zh: "各时段中提出该抱怨的评论所占比例：先列上升的，再列最常见的。浅色柱表示该时段的评论少于 {n} 条。"
trend_shares: {en: "Share of the reviews", zh: "占评论的比例"}
any_complaint: {en: "Any complaint", zh: "任一抱怨"}
from_to: {en: "{before} before, {after} since", zh: "此前 {before}，此后 {after}"}
compare: {en: "Side by side", zh: "对比"}
compare_note:
  en: "The largest differences first. A figure in bold is higher by more than chance is likely to explain."
  zh: "差距最大的在前。粗体数字表示高出的部分不太可能出于偶然。"
compare_first: {en: "Compare", zh: "对比"}
compare_second: {en: "With", zh: "与"}

# Filters and reviews
filters: {en: "Filters", zh: "筛选"}
search: {en: "Search", zh: "搜索"}
search_hint: {en: "Words in the reviews", zh: "评论中的词语"}
all: {en: "All", zh: "全部"}
from: {en: "From", zh: "从"}
to: {en: "To", zh: "到"}
period: {en: "Period", zh: "时段"}
rating: {en: "Rating", zh: "评分"}
question: {en: "Question", zh: "问题"}
file: {en: "File", zh: "文件"}
at_most: {en: "{rating} ★ or less", zh: "{rating} ★ 及以下"}
reset: {en: "Clear", zh: "清除"}
view: {en: "Counting {part} of {total} reviews: {filters}.", zh: "当前统计 {total} 条中的 {part} 条：{filters}。"}
view_searches_sample: {en: "A search sees only the sample of {n} texts.", zh: "搜索范围仅限抽样的 {n} 条文本。"}
view_empty: {en: "No review matches.", zh: "没有符合条件的评论。"}
close: {en: "Close", zh: "关闭"}
download: {en: "Download CSV", zh: "下载 CSV"}
includes: {en: "Counted together: {names}.", zh: "合并统计：{names}。"}
row: {en: "Row {row}", zh: "第 {row} 行"}
order: {en: "Order", zh: "排序"}
order_rows: {en: "As in the file", zh: "按文件顺序"}
order_newest: {en: "Newest first", zh: "最新的在前"}
order_lowest: {en: "Lowest rating first", zh: "评分最低的在前"}
sampled:
  en: "This page holds a sample of the texts, with {part} of these {total}. The download lists them all, and the Excel report has their texts."
  zh: "本页只保存了抽样的文本，含这 {total} 条中的 {part} 条。下载的文件列出全部评论，Excel 报告中有全部原文。"

# Notes
repeated: {en: "Most repeated texts", zh: "重复最多的文本"}
repeated_note:
  en: "Every copy is counted. To leave out a shop’s placeholder, make the report again with --ignore-text and that text."
  zh: "每一条都已计入。如需排除平台的默认评语，请加上 --ignore-text 和该文本，重新生成报告。"
about: {en: "About this report", zh: "关于本报告"}
made_by:
  en: "{models} read the reviews. It makes mistakes, which the intervals don’t include, so read some reviews before you act."
  zh: "评论由 {models} 分析。模型会出错，置信区间不包含这类误差，请先阅读原文再做决定。"
general:
  en: "A review counts once under each theme. Remarks with nothing to act on, such as “never again”, and those whose theme is unclear, count only in the totals. A name in quotation marks is an issue that fits no known theme."
  zh: "每条评论在同一主题下只计一次。“差评”之类没有具体内容的评语，以及主题不明确的评语，只计入总数。带引号的名称是不属于已知主题的问题。"
sample:
  en: "Every review is counted, but the page holds only {part} of the {total} texts to read and search: a few of each line, and the rest at random."
  zh: "所有评论均已计入，但本页只保存了 {total} 条文本中的 {part} 条以供阅读和搜索：每一项各取几条，其余随机抽取。"
column_ratings: {en: "The ratings are those of “{name}”.", zh: "评分取自“{name}”列。"}
column_dates: {en: "The dates are those of “{name}”.", zh: "日期取自“{name}”列。"}
column_products: {en: "Reviews are grouped by “{name}”.", zh: "评论按“{name}”列分组。"}
column_ratings_guessed: {en: "“{name}” was taken for the ratings, by its name.", zh: "根据列名，将“{name}”列视为评分。"}
column_dates_guessed: {en: "“{name}” was taken for the dates, by its name.", zh: "根据列名，将“{name}”列视为日期。"}
column_products_guessed: {en: "“{name}” was taken for the products, by its name.", zh: "根据列名，将“{name}”列视为产品。"}
without_ratings: {en: "Reviews with no rating: {n}.", zh: "没有评分的评论：{n} 条。"}
without_dates: {en: "Reviews with no date, which are in no period: {n}.", zh: "没有日期、不计入任何时段的评论：{n} 条。"}
unread:
  en: "Cells of “{name}” that could not be read, and count as empty: {n}, such as “{example}”."
  zh: "“{name}”中有 {n} 个单元格无法识别，已按空白处理，例如“{example}”。"
left_errors: {en: "Texts left out, as they could not be analysed: {n}.", zh: "无法分析而未计入的文本：{n} 条。"}
left_foreign: {en: "Texts left out, as they are in other languages: {n}.", zh: "因不是中文或英文而未计入的文本：{n} 条。"}
left_textless: {en: "Rows left out, as they have no text: {n}.", zh: "没有文本而未计入：{n} 行。"}
left_ignored: {en: "Texts left out by --ignore-text: {n}.", zh: "按 --ignore-text 排除的文本：{n} 条。"}
hidden: {en: "Themes that are hidden, and count nowhere: {names}.", zh: "已隐藏、不计入任何统计的主题：{names}。"}

# The workbook and downloads
sheet_summary: {en: "Summary", zh: "摘要"}
sheet_themes: {en: "Themes", zh: "主题"}
sheet_month: {en: "By month", zh: "按月"}
sheet_week: {en: "By week", zh: "按周"}
sheet_products: {en: "By product", zh: "按产品"}
sheet_points: {en: "Points", zh: "明细"}
no_theme: {en: "(no theme)", zh: "（无主题）"}
head_kind: {en: "Kind", zh: "类型"}
head_theme: {en: "Theme", zh: "主题"}
head_reviews: {en: "Reviews", zh: "评论数"}
head_share: {en: "Share", zh: "占比"}
head_with: {en: "Rating with it", zh: "有此项的评分"}
head_without: {en: "Rating without it", zh: "其余的评分"}
head_cost: {en: "Cost to the mean", zh: "拉低平均分"}
head_since: {en: "Rising since", zh: "上升起始"}
head_includes: {en: "Includes", zh: "包含"}
head_quote: {en: "Typical words", zh: "典型说法"}
head_complaining: {en: "With a complaint", zh: "有抱怨"}
head_rating: {en: "Mean rating", zh: "平均评分"}
head_uncertain: {en: "Uncertain", zh: "不确定"}
head_words: {en: "Words", zh: "原话"}
head_row: {en: "Row", zh: "行号"}
head_date: {en: "Date", zh: "日期"}
head_product: {en: "Product", zh: "产品"}
head_text: {en: "Text", zh: "原文"}
