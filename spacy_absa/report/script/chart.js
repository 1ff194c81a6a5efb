// A line's share of the reviews in each period, as columns with their values and dates.

const CHART = { width: 340, top: 16, base: 100, height: 130, margin: 6 };

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Child[]} children */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return fill(element, ...children);
}

/** Places labels along an axis, leaving out any that would touch an earlier one.
 * @param {number} gap */
function labeller(gap) {
  /** @type {number[][]} */
  const taken = [];
  /** @param {string} text @param {number} middle @param {Record<string, string | number>} attributes */
  return (text, middle, attributes) => {
    const half = [...text].reduce((width, char) => width + (char > "⹿" ? 10.5 : char === "%" ? 9 : 6.2), 0) / 2;
    const x = Math.min(Math.max(middle, half + 2), CHART.width - half - 2);
    if (taken.some(([from, to]) => x + half + gap > from && x - half - gap < to)) return null;
    taken.push([x - half, x + half]);
    return shape("text", { x, ...attributes }, text);
  };
}

/** The highest share, of the periods that have enough reviews if any has.
 * @param {Int32Array} counts @param {Int32Array} totals */
function peakOf(counts, totals) {
  /** @param {number} least */
  const among = (least) => Math.max(...Array.from(totals, (n, i) => (n >= least ? counts[i] / n : 0)));
  return among(DATA.settings.sureReviews) || among(1);
}

/** A column past the `scale` stops at one and a half times it, and keeps its value.
 * @param {Figure} figure @param {Int32Array} totals @param {number} scale */
function drawChart({ byPeriod, rise }, totals, scale = 0) {
  const used = [...totals.keys()].filter((i) => totals[i]);
  if (used.length < 2) return null;
  const [first, last] = [used[0], used[used.length - 1]];
  const step = (CHART.width - 2 * CHART.margin) / (last - first + 1);
  const width = Math.max(1, Math.min(0.72 * step, 36));
  /** @param {number} i */
  const x = (i) => CHART.margin + (i - first + 0.5) * step;
  /** @param {number} i */
  const value = (i) => byPeriod[i] / totals[i];
  /** @param {number} i */
  const isThin = (i) => totals[i] < DATA.settings.sureReviews;
  const byValue = [...used].sort((a, b) => value(b) - value(a));
  const sure = Math.max(scale, peakOf(byPeriod, totals));
  const peak = Math.min(Math.max(sure, value(byValue[0])), 1.5 * sure) || 1;
  /** @param {number} i */
  const y = (i) => CHART.base - ((CHART.base - CHART.top) * Math.min(value(i), peak)) / peak;
  /** @param {number} i */
  const told = (i) => `${DATA.periods[i].name}: ${percent(value(i))} (${say("of", { part: byPeriod[i], total: totals[i] })})`;

  const columns = used.map((i) => {
    const classes = [isThin(i) && "thin", rise && i < rise.period && "before"].filter(Boolean).join(" ");
    const box = { x: x(i) - width / 2, y: y(i), width, height: CHART.base - y(i), rx: 1.5 };
    return shape("g", { class: classes }, shape("title", {}, told(i)), shape("rect", box));
  });
  const [valueLabel, tickLabel, yearLabel] = [labeller(1), labeller(3), labeller(6)];
  const values = [...new Set([byValue[0], last, ...byValue])].map((i) => {
    const text = value(i) < 0.01 && value(i) ? percent(value(i)) : `${fixed(100 * value(i), 0)}%`;
    const isClear = used.every((j) => Math.abs(x(j) - x(i)) > 10 + width / 2 || y(j) >= y(i) - 2);
    return isClear && valueLabel(text, x(i), { y: y(i) - 4, class: "value" });
  });
  const all = [...totals.keys()].slice(first, last + 1);
  const every = Math.ceil((DATA.periods[first].tick.length > 3 ? 52 : 24) / step);
  const ticks = all
    .filter((i) => (i - (rise?.period ?? first)) % every === 0)
    .map((i) => tickLabel(DATA.periods[i].tick, x(i), { y: CHART.base + 13 }));
  const years = all
    .filter((i) => i === first || DATA.periods[i].year !== DATA.periods[i - 1].year)
    .reverse()
    .map((i) => yearLabel(String(DATA.periods[i].year), x(i), { y: CHART.base + 26 }));
  const axis = shape("line", { x1: 0, x2: CHART.width, y1: CHART.base, y2: CHART.base });
  const frame = { viewBox: `0 0 ${CHART.width} ${CHART.height}`, role: "img", "aria-label": used.map(told).join("; ") };
  return shape("svg", frame, axis, ...columns, ...values, ...ticks, ...years);
}

/** @param {Figures} figures @param {Open} open */
function drawTrends(figures, open) {
  const body = document.querySelector("#trends .body");
  if (!body) return;
  const steady = figures.ranked("complaint").filter(({ rise }) => !rise);
  const shown = [...rising(figures), figures.totals.complaint, ...steady];
  const first = Math.max(6, shown.length - steady.length - 1);
  const themes = shown.slice(0, first).filter(({ line }) => line.section !== "total");
  const scale = Math.max(0, ...themes.map(({ byPeriod }) => peakOf(byPeriod, figures.byPeriod)));
  /** @param {Figure} figure */
  function draw(figure) {
    const { line, rise } = figure;
    const name = line.section === "total" ? say("any_complaint") : line.name;
    const title = h("span", label(name, riseBadge(rise)));
    return h("li", button("chart", () => open(line), title, drawChart(figure, figures.byPeriod, scale)));
  }
  const isEnough = figures.byPeriod.filter(Boolean).length > 1;
  fill(body, ...(isEnough ? longList("ul.charts", shown, first, draw, 12) : [h("p.note", say("too_few"))]));
}
