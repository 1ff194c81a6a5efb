// The filters, which count and draw the whole page again.

/** Sets them up, and gives the function that reads them: the view, and the name of each filter. */
function filters() {
  const all = { name: say("all"), value: /** @type {View} */ ({}) };
  const stars = DATA.ratings.map((rating) => `${rating} ★`);
  const atMost = DATA.ratings.slice(1, -1).map((rating, i) => {
    return { name: say("at_most", { rating: String(rating) }), value: /** @type {View} */ ({ rating: [0, i + 1] }) };
  });
  const lists = [
    offer("product", [all, ...partsBy("product", DATA.products)], 3),
    offer("rating", [all, ...partsBy("rating", stars), ...atMost], 3),
    offer("question", [all, ...partsBy("question", DATA.questions)], 3),
    offer("file", [all, ...partsBy("file", DATA.files)], 3),
  ];
  const periods = DATA.periods.map(({ name }, value) => ({ name, value }));
  const [from, to] = ["from", "to"].map((id) => offer(id, periods));
  to.select.options[periods.length - 1]?.setAttribute("selected", "");
  const box = /** @type {HTMLInputElement} */ ($("#search"));

  return () => {
    const chosen = lists.map((list) => list.chosen()).filter((option) => option !== all);
    const [first, last] = [from.select.selectedIndex, to.select.selectedIndex].sort((a, b) => a - b);
    if (last - first < periods.length - 1) {
      const span = say("span", { first: periods[first].name, last: periods[last].name });
      chosen.push({ name: first === last ? periods[first].name : span, value: { period: [first, last] } });
    }
    // Quotation marks keep words together.
    const words = searchable(box.value).match(/(?<=["“])[^"“”\s][^"“”]*(?=["”])|[^\s"“”]+/g) ?? [];
    if (words.length) chosen.push({ name: `“${words.join("” + “")}”`, value: { words } });
    return { view: /** @type {View} */ (Object.assign({}, ...chosen.map(({ value }) => value))), chosen };
  };
}

async function main() {
  const index = await unpackIndex();
  const [read, showReviews] = [filters(), reviewsDialog(index)];
  let found = await search(index, []);
  const everything = count(index, found);
  let [latest, current] = [0, read()];

  /** A part takes the place of any filter of its own kind. @type {Open} */
  const open = (line, part) => {
    const { view, chosen } = current;
    const kept = chosen.filter(({ value }) => !Object.keys(value).some((key) => key in (part?.view ?? {})));
    const names = [...kept, ...(part ? [part] : [])].map(({ name }) => name);
    showReviews(line, narrow(index, found, { ...view, ...part?.view }), view.words ?? [], names);
  };
  const drawComparison = comparison(index, everything, open);

  async function update() {
    const [turn, { view, chosen }] = [++latest, read()];
    const texts = await search(index, view.words ?? []);
    if (turn !== latest) return;
    [found, current] = [texts, { view, chosen }];
    const figures = chosen.length ? count(index, narrow(index, found, view)) : everything;
    for (const draw of [drawSummary, drawTotals, drawRankings, drawTrends, drawProducts, drawCosts]) draw(figures, open);
    drawComparison(found, view);
    const names = chosen.map(({ name }) => name).join(say("comma"));
    const said = [
      chosen.length > 0 && say("view", { part: figures.size, total: everything.size, filters: names }),
      view.words && DATA.isSample && say("view_searches_sample", { n: (await unpackReading()).texts.size }),
    ];
    $("#view").textContent = said.filter(Boolean).join(say("space"));
    $("#clear").toggleAttribute("disabled", !chosen.length);
    document.body.dataset.drawn = String(turn);
  }

  const form = $("#filters");
  form.oninput = update;
  form.onsubmit = (event) => event.preventDefault();
  form.onreset = () => setTimeout(() => ($("#search").focus(), update())); // Once the fields are reset
  $("#unfold").hidden = !form.querySelector("label:not([hidden]) select");
  $("#unfold").onclick = () => ($("#unfold").ariaExpanded = String($("#unfold").ariaExpanded !== "true"));
  await update();
  for (const element of [form, ...document.querySelectorAll(".scripted")]) element.removeAttribute("hidden");
  setTimeout(searchableTexts, 100);
}

main();
