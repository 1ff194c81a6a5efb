// The reviews behind a line: to read, with its words marked, and to download.

/** The numbers of a text's points that a line counts, or of all of them.
 * @param {Reading["points"]} points @param {number} text @param {Line | null} line */
function pointsOf(points, text, line) {
  let [low, high] = [0, points.text.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    [low, high] = points.text[middle] < text ? [middle + 1, high] : [low, middle];
  }
  const found = [];
  while (points.text[low] === text) found.push(low++);
  const side = { criticised: "complaint", praised: "praise" }[line?.section ?? ""];
  return found.filter((i) => {
    if (!line || line.section === "emotion") return true;
    if (line.section === "total") return KINDS[points.kind[i]] === line.name;
    if (!side) return points.line[i] === line.place;
    return KINDS[points.kind[i]] === side && DATA.categories[points.category[i]] === line.name;
  });
}

/** A text in runs, with its points and the words of a search marked.
 * @param {Reading} reading @param {number} number @param {Line | null} line @param {string[]} words */
function marked({ texts, points }, number, line, words) {
  const chars = [...(texts.get(number) ?? "")];
  const classes = chars.map(() => "");
  for (const i of pointsOf(points, number, line)) {
    const [kind, start, term] = [KINDS[points.kind[i]], points.start[i], points.start[i] + points.termOffset[i]];
    classes.fill(kind, start, start + points.length[i]);
    classes.fill(`${kind}.term`, term, term + points.termLength[i]);
  }
  const plain = chars.map(searchable);
  for (const letters of words.map((word) => [...word])) {
    plain.forEach((_, at) => {
      if (letters.every((letter, i) => plain[at + i] === letter)) classes.fill("found", at, at + letters.length);
    });
  }
  const starts = [...classes.keys()].filter((i) => classes[i] !== classes[i - 1]);
  return starts.map((start, i) => {
    const run = chars.slice(start, starts[i + 1]).join("");
    return classes[start] ? h(`mark.${classes[start]}`, run) : run;
  });
}

/** What is known of a text besides its words. @param {Index} index @param {number} text */
function detailsOf(index, text) {
  const review = index.reviewOf[text];
  const day = index.dayOf[review];
  return {
    row: String((BigInt(index.rowHigh[review]) << 31n) + BigInt(index.rowLow[review])),
    rating: String(DATA.ratings[index.ratingOf[review]] ?? ""),
    date: day === NONE ? "" : new Date(day * 86_400_000).toISOString().slice(0, 10),
    product: DATA.products[index.productOf[review]] ?? "",
    file: DATA.files[index.fileOf[review]],
    question: DATA.questions[index.questionOf[text]],
  };
}

/** As files/cells.py guards a cell: nothing in it can start a formula. @param {string} text */
function csvCell(text) {
  const inner = text.replace(/([;\t\r\n])(?=(?:['"\0]|[^\S\t\r\n])*[=+\-@＝＋－＠])/g, "$1'");
  const isFormula = /^('*[\t\r]|['\s\0]*[=+\-@＝＋－＠])/.test(inner) && !/^[+-]?\d+([.,]\d+)?$/.test(inner);
  return `"${isFormula ? "'" : ""}${inner.replaceAll('"', '""')}"`;
}

/** A line for each review, or in a survey for each answer.
 * @param {Index} index @param {Reading} reading @param {number[]} texts @param {string} name */
function download(index, reading, texts, name) {
  const themes = new Map(texts.map((text) => [text, RANKED_KINDS.map(() => /** @type {string[]} */ ([]))]));
  for (const line of index.lines) {
    const column = RANKED_KINDS.indexOf(line.section);
    if (column !== NONE) for (const text of line.texts) themes.get(text)?.[column].push(line.name);
  }
  const keys = ["head_row", "rating", "head_date", "head_product", "file", "question", "head_text"];
  const header = [...keys, ...RANKED_KINDS.map((kind) => `section_${kind}`)].map((key) => say(key));
  const rows = Array.from(themes, ([text, names]) => [
    ...Object.values(detailsOf(index, text)),
    reading.texts.get(text) ?? "",
    ...names.map((some) => some.join("; ")),
  ]);
  const lines = [header, ...rows].map((cells) => `${cells.map(csvCell).join(",")}\r\n`);
  const href = URL.createObjectURL(new Blob(["\ufeff" + lines.join("")], { type: "text/csv" }));
  Object.assign(h("a"), { href, download: `${name.replace(/[^\p{L}\p{N}]+/gu, " ").trim()}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Sets up the dialog, and gives the function that opens it. @param {Index} index */
function reviewsDialog(index) {
  const dialog = /** @type {HTMLDialogElement} */ ($("#reviews"));
  /** @type {{name: string, value: (review: number) => number}[]} */
  const orders = [{ name: say("order_rows"), value: (review) => review }];
  if (DATA.periods.length) orders.unshift({ name: say("order_newest"), value: (review) => -index.dayOf[review] });
  if (DATA.ratings.length) {
    orders.push({ name: say("order_lowest"), value: (review) => DATA.ratings[index.ratingOf[review]] ?? 1e9 });
  }
  const order = offer("order", orders);
  $("#close").onclick = () => dialog.close();
  dialog.onclick = ({ target, clientX }) => target === dialog && clientX < dialog.offsetLeft && dialog.close();

  /** @param {Line | null} line @param {Mask} mask @param {string[]} words @param {string[]} filters */
  return async (line, mask, words, filters) => {
    const reading = await unpackReading();
    const texts = [...(line?.texts ?? mask.keys())].filter((text) => mask[text]);
    const held = texts.filter((text) => reading.texts.has(text));
    const [all, own] = [sum(index, mask, null), sum(index, mask, line?.texts ?? null)];
    const figure = line && count(index, mask).ranked(line.section).find((each) => each.line === line);
    const isTotal = line?.section === "total";
    const name = !line ? say("all_reviews") : isTotal ? say(`section_${line.name}`) : line.name;

    /** @param {number} text */
    function draw(text) {
      const { row, rating, date, product, file, question } = detailsOf(index, text);
      const about = [rating && `${rating} ★`, date, product, question, DATA.files.length > 1 && file, say("row", { row })];
      const body = Object.assign(h("p", ...marked(reading, text, line, words)), { dir: "auto" });
      return h("li", h("p.about", about.filter(Boolean).join(" · ")), body);
    }
    function list() {
      const { value } = order.chosen();
      held.sort((a, b) => value(index.reviewOf[a]) - value(index.reviewOf[b]) || a - b);
      fill($("#reviews-list"), ...longList("ol", held, 50, draw, 200));
    }

    dialog.className = (isTotal ? line.name : line?.section) ?? "";
    $("#reviews-title").textContent = name;
    const facts = [
      line && percent(own.size / (all.size || 1)),
      figure?.stars && say("with_without", means(figure.stars)),
      figure?.rise && `${riseBadge(figure.rise)} (${say("from_to", levels(figure.rise))})`,
      ...filters,
    ];
    const others = line?.includes.filter((included) => included !== line.name) ?? [];
    fill(
      $("#reviews-about"),
      h("p", h("b", say("reviews", { n: own.size })), ...facts.map((fact) => fact && ` · ${fact}`)),
      others.length > 0 && h("p.note", say("includes", { names: line?.includes.join(say("comma")) ?? "" })),
      held.length < texts.length && h("p.note", say("sampled", { part: held.length, total: texts.length })),
      figure && drawChart(figure, all.byPeriod),
    );
    order.select.onchange = list;
    $("#download").onclick = () => download(index, reading, texts, name);
    list();
    dialog.showModal();
    dialog.scrollTop = 0;
  };
}
