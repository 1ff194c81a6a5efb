title: {en: "What customers say", zh: "顾客怎么说"}
reviews: {en: "reviews", zh: "条评论"}
complaining: {en: "make a complaint", zh: "提出了抱怨"}
praising: {en: "praise something", zh: "给出了称赞"}
mean_stars: {en: "mean rating", zh: "平均评分"}
stars_range: {en: "{n:,} rated, from {low:g} to {high:g}", zh: "{n:,} 条有评分，{low:g} 至 {high:g}"}
rated_count: {en: "{n:,} rated", zh: "{n:,} 条有评分"}
of: {en: "{part:,} of {total:,}", zh: "{total:,} 条中 {part:,} 条"}
how_to_read:
  en: "Open a bar to see its quotes. The thin line on a bar, and a range in brackets, is its 95% interval."
  zh: "点击条形可查看原文。条形上的细线和括号里的范围是 95% 置信区间。"
complaints: {en: "Top complaints", zh: "主要抱怨"}
praise: {en: "Top praise", zh: "主要称赞"}
nothing: {en: "None was found.", zh: "没有发现。"}
more: {en: "The next {n:,}, of {total:,} in all", zh: "再看 {n:,} 项，共 {total:,} 项"}
grouped: {en: "Counted together:", zh: "合并统计："}
and_more: {en: "and {n:,} more", zh: "另有 {n:,} 项"}
row: {en: "Row {n}", zh: "第 {n} 行"}
rising: {en: "▲ rising", zh: "▲ 上升"}
categories: {en: "By category", zh: "按类别"}
categories_note:
  en: "Shares of all {n:,} reviews. A review that both praises and criticises a category counts once on each side."
  zh: "占全部 {n:,} 条评论的比例。对同一类别既称赞又抱怨的评论，两边各计一次。"
negative: {en: "Complaints", zh: "抱怨"}
positive: {en: "Praise", zh: "称赞"}
others: {en: "{n:,} smaller ones are not shown.", zh: "另有 {n:,} 个较小的未列出。"}
emotions: {en: "Emotions", zh: "情绪"}
emotions_note: {en: "A review may show several, or none.", zh: "一条评论可以有多种情绪，也可以没有。"}
emotion_happiness: {en: "happiness", zh: "高兴"}
emotion_sadness: {en: "sadness", zh: "难过"}
emotion_anger: {en: "anger", zh: "愤怒"}
emotion_fear: {en: "fear", zh: "害怕"}
emotion_surprise: {en: "surprise", zh: "惊讶"}
costs: {en: "What each complaint costs", zh: "每项抱怨损失多少星"}
costs_note:
  en: "The mean of “{name}” for reviews that make a complaint, against all other rated reviews. Complaints often come together, so the gaps don’t add up, and a gap need not be a cause."
  zh: "提出某项抱怨的评论，其“{name}”的平均值与其余有评分评论相比。抱怨常常同时出现，所以差距不能相加，也未必是因果关系。"
complaint: {en: "Complaint", zh: "抱怨"}
gap: {en: "Stars", zh: "星级差"}
with: {en: "With it", zh: "有此抱怨"}
without: {en: "Without", zh: "其余"}
rated: {en: "Rated reviews", zh: "有评分的评论"}
too_few: {en: "There are too few reviews to tell.", zh: "评论太少，无法判断。"}
trends: {en: "Which complaints are rising", zh: "哪些抱怨在上升"}
trends_note:
  en: "The latest reviews against the earlier ones. A complaint is marked as rising only if chance is unlikely to explain it."
  zh: "最近的评论与此前的评论相比。只有不太可能出于偶然的增长才标为上升。"
none_rising: {en: "None is clearly rising.", zh: "没有明显上升的抱怨。"}
before: {en: "Before {day}", zh: "{day} 之前"}
since: {en: "Since {day}", zh: "{day} 起"}
span: {en: "{first} to {last}", zh: "{first} 至 {last}"}
groups: {en: "By {name}", zh: "按“{name}”比较"}
blank: {en: "(empty)", zh: "（空白）"}
any_complaint: {en: "Any complaint", zh: "有抱怨"}
rating: {en: "Rating", zh: "评分"}
worst: {en: "Its own top complaints", zh: "该组的主要抱怨"}
repeated: {en: "Most repeated texts", zh: "重复最多的文本"}
repeated_note:
  en: "Every copy is counted. To leave out a shop’s placeholder, make the report again with --ignore-text and that text."
  zh: "每一条都已计入。如需排除平台的默认评语，请加上 --ignore-text 和该文本，重新生成报告。"
about: {en: "About this report", zh: "关于本报告"}
made_by:
  en: "{models} read the reviews. It makes mistakes, which the intervals don’t include, so read the quotes before you act. They are those that it is surest of."
  zh: "评论由 {models} 分析。模型会出错，置信区间不包含这类误差，请先阅读原文再做决定。所列原文是模型最有把握的几条。"
left_errors: {en: "Left out, as they could not be analysed: {n:,} rows.", zh: "无法分析而未计入：{n:,} 行。"}
left_foreign: {en: "Left out, as they are in other languages: {n:,} rows.", zh: "因不是中文或英文而未计入：{n:,} 行。"}
left_textless: {en: "Left out, as they have no text: {n:,} rows.", zh: "没有文本而未计入：{n:,} 行。"}
left_ignored: {en: "Left out by --ignore-text: {n:,} rows.", zh: "按 --ignore-text 排除：{n:,} 行。"}
unread:
  en: "Cells of “{name}” that could not be read, and count as empty: {n:,}, such as “{example:.60}”."
  zh: "“{name}”中有 {n:,} 个单元格无法识别，已按空白处理，例如“{example:.60}”。"
