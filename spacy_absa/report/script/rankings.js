// The ranked lists: themes, categories, emotions, products and what complaints cost.

const FIRST_ROWS = { complaint: 10, request: 4, praise: 5, criticised: 5, praised: 5, emotion: 5 };
const SAME_SCALE = [["complaint", "request"], ["criticised", "praised"]];

/** A bar on a scale, with the line of its interval.
 * @param {number} value @param {number} scale @param {number[]} [ends] */
function track(value, scale, ends) {
  const [bar, line] = [h("i"), h("s")];
  bar.style.width = value ? `max(2px, ${(100 * value) / scale}%)` : "0";
  if (ends) {
    line.style.marginInlineStart = `${(100 * ends[0]) / scale}%`;
    line.style.width = `${(100 * (ends[1] - ends[0])) / scale}%`;
  }
  return h("span.track", bar, ends && line);
}

/** @param {string} name @param {Child} badge */
const label = (name, badge) => h("span.label", h("bdi.name", name), " ", badge && h("span.badge", badge));

/** @param {Rise | null} rise */
const riseBadge = (rise) => rise && say("rising", { period: DATA.periods[rise.period].name });

/** @param {{name: string, badge?: Child, value: string, count: string, bar: Node, aside?: string}} row
 * @param {() => void} act */
function drawRow({ name, badge, value, count, bar, aside }, act) {
  const figure = h("span.figure", h("b", value), " ", h("span.count", count));
  return h("li", button("row", act, label(name, badge), figure, bar, h("bdi.aside", aside)));
}

/** @template T @param {string} id @param {T[]} items @param {number} first
 * @param {(item: T) => HTMLElement} draw @param {string} none */
function drawRanking(id, items, first, draw, none = "nothing") {
  const body = document.querySelector(`#${id} .body`);
  if (body) fill(body, ...(items.length ? longList("ol.ranking", items, first, draw) : [h("p.note", say(none))]));
}

/** @param {Figures} figures @param {Open} open */
function drawRankings(figures, open) {
  for (const [section, first] of Object.entries(FIRST_ROWS)) {
    const alike = SAME_SCALE.find((some) => some.includes(section)) ?? [section];
    const tops = alike.flatMap((each) => figures.ranked(each).slice(0, 1));
    const scale = Math.max(...tops.map(({ share }) => interval(share)[1]));
    drawRanking(section, figures.ranked(section), first, ({ line, share, rise }) => {
      const quote = line.quotes.find(([text, words]) => figures.mask[text] && !line.name.includes(words));
      const row = {
        name: line.name,
        badge: riseBadge(rise),
        value: percent(valueOf(share)),
        count: say("reviews", { n: share.part }),
        bar: track(valueOf(share), scale, interval(share)),
        aside: quote && `“${quote[1]}”`,
      };
      return drawRow(row, () => open(line));
    });
  }
}

/** @param {Figures} figures @param {Open} open */
function drawProducts(figures, open) {
  drawRanking("products", figures.products, 12, (product) => {
    const { complaining, stars, worst, isUncertain } = product;
    const about = [
      stars !== null && `${fixed(stars, 1)} ★`,
      worst && say("top_complaint", { name: worst[0].name, n: worst[1] }),
    ];
    const row = {
      name: partOf(product).name,
      badge: isUncertain && say("uncertain"),
      value: percent(valueOf(complaining)),
      count: say("of", { ...complaining }),
      bar: track(valueOf(complaining), 1, interval(complaining)),
      aside: about.filter(Boolean).join(" · "),
    };
    const item = drawRow(row, () => open(figures.totals.complaint.line, partOf(product)));
    item.classList.toggle("uncertain", isUncertain);
    return item;
  });
}

/** @param {Figures} figures @param {Open} open */
function drawCosts(figures, open) {
  const found = costly(figures);
  /** @param {(typeof found)[number]} figure */
  function draw({ line, share, stars }) {
    const row = {
      name: line.name,
      value: `−${fixed(stars.cost, 2)} ★`,
      count: say("reviews", { n: share.part }),
      bar: track(stars.cost, found[0].stars.cost),
      aside: say("with_without", means(stars)),
    };
    return drawRow(row, () => open(line));
  }
  drawRanking("costs", found, 5, draw, "too_few");
}
