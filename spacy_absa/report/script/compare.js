// Two products, periods, files or questions, side by side.

/** A part of the reviews for each of some names.
 * @param {"product" | "period" | "rating" | "question" | "file"} key @param {string[]} names
 * @param {string} [group] */
function partsBy(key, names, group) {
  return names.map((name, i) => ({ name: name || say("blank"), group, value: /** @type {View} */ ({ [key]: [i, i] }) }));
}

/** Sets up the section, and gives the function that draws it for a view.
 * @param {Index} index @param {Figures} figures @param {Open} open */
function comparison(index, figures, open) {
  const spans = DATA.spans.map(({ name, from, to }) => {
    return { name, group: say("period"), value: /** @type {View} */ ({ period: [from, to] }) };
  });
  const periods = partsBy("period", DATA.periods.map(({ name }) => name), say("period"));
  const products = partsBy("product", DATA.products, $("label:has(#product) span").textContent ?? "");
  const groups = [
    figures.products.map(({ place }) => products[place]),
    [...spans, ...periods.filter((_, i) => figures.byPeriod[i])],
    partsBy("file", DATA.files, say("file")),
    partsBy("question", DATA.questions, say("question")),
  ].filter((parts) => parts.length > 1);
  if (!groups.length) return () => {};
  const sides = ["first", "second"].map((id) => offer(id, groups.flat()));
  // The worst product and the best of those that are sure, or else the last two of a kind.
  const sure = figures.products.flatMap(({ isUncertain }, i) => (isUncertain ? [] : i));
  const last = groups[0].length - 1;
  const start = figures.products.length < 2 ? [last - 1, last] : sure.length > 1 ? [sure[0], sure[sure.length - 1]] : [0, 1];
  let current = { found: figures.mask, view: /** @type {View} */ ({}) };

  function draw() {
    const parts = sides.map(({ chosen }) => ({ name: chosen().name, view: chosen().value }));
    const masks = parts.map(({ view }) => narrow(index, current.found, { ...current.view, ...view }));
    const sizes = masks.map((mask) => sum(index, mask, null).size);
    const rows = index.lines
      .filter(({ section }) => [...RANKED_KINDS, "total"].includes(section))
      .map((line) => ({ line, shares: masks.map((mask, i) => ({ part: sum(index, mask, line.texts).size, total: sizes[i] })) }))
      .filter(({ shares }) => shares.some(({ part }) => part));
    /** @param {(typeof rows)[number]} row */
    const gap = ({ shares }) => Math.abs(valueOf(shares[0]) - valueOf(shares[1]));
    const scale = Math.max(...rows.flatMap(({ shares }) => shares.map(valueOf)));

    /** @param {(typeof rows)[number]} row */
    function drawPair({ line, shares }) {
      const cells = shares.map((share, i) => {
        const value = h(isAbove(share, shares[1 - i]) ? "b" : "span", percent(valueOf(share)));
        const figure = h("span.figure", value, " ", h("span.count", say("reviews", { n: share.part })));
        return button("side", () => open(line, parts[i]), figure, track(valueOf(share), scale));
      });
      const isTotal = line.section === "total";
      const name = h("bdi.name", isTotal ? say(`total_${line.name}`) : line.name);
      return h(`li.sides.${isTotal ? line.name : line.section}`, name, ...cells);
    }

    const heads = parts.map(({ name }, i) => h("h3", h("bdi", name), " ", h("span.count", say("reviews", { n: sizes[i] }))));
    /** @param {string} section */
    const of = (section) => rows.filter(({ line }) => line.section === section);
    const lists = RANKED_KINDS.filter((kind) => of(kind).length).flatMap((kind) => [
      h("h3", say(`section_${kind}`)),
      ...longList("ol", of(kind).sort((a, b) => gap(b) - gap(a)), kind === "complaint" ? 6 : 3, drawPair),
    ]);
    fill($("#compare .body"), h("div.sides", h("span.name"), ...heads), h("ol", ...of("total").map(drawPair)), ...lists);
  }

  sides.forEach(({ select }, i) => Object.assign(select, { selectedIndex: start[i], onchange: draw }));
  $("#compare").hidden = false;
  /** @param {Mask} found @param {View} view */
  return (found, view) => {
    current = { found, view };
    draw();
  };
}
