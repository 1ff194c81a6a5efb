// The sentences of summary.py, in which each name leads to its reviews, and the totals.

/** A link, since a button can't wrap with its sentence.
 * @param {string} name @param {string} section @param {() => void} act */
function link(name, section, act) {
  const element = Object.assign(h(`a.${section}`, h("bdi", name)), { href: "#reviews" });
  element.onclick = (event) => (event.preventDefault(), act());
  return element;
}

/** @param {Product} product */
const partOf = ({ name, place }) => ({
  name: name || say("blank"),
  view: /** @type {View} */ ({ product: [place, place] }),
});

/** @param {Figures} figures @param {Open} open */
function drawSummary(figures, open) {
  const { named } = DATA.settings;
  /** @param {Line} line @param {Parameters<Open>[1]} [part] */
  const name = (line, part) => link(line.name, line.section, () => open(line, part));
  /** @param {Figure} figure */
  const counted = ({ line, share }) => ({ name: name(line), share: percent(valueOf(share)), n: share.part });

  /** @param {string} key @param {Figure[]} ranked */
  function* commonest(key, ranked) {
    yield ranked.length ? phrase(key, counted(ranked[0])) : phrase(`${key}_none`);
    const others = ranked.slice(1, named).map((figure) => phrase("with_share", counted(figure)));
    if (others.length) yield phrase("next", { list: joined(others, say("and")), n: others.length });
  }

  function* first() {
    yield* commonest("first", figures.ranked("complaint"));
    for (const { line, stars } of costly(figures).slice(0, 1)) {
      yield phrase("costliest", { name: name(line), ...means(stars) });
    }
  }

  function* rises() {
    const found = rising(figures);
    for (const { line, rise } of found.slice(0, named)) {
      yield phrase("rose", { name: name(line), period: DATA.periods[rise.period].name, ...levels(rise) });
    }
    if (found.length > named) yield phrase("rose_too", { n: found.length - named });
    if (!found.length && figures.byPeriod.filter(Boolean).length > 1) yield phrase("rose_none");
  }

  function* worst() {
    const products = figures.products.filter((product) => product.name);
    if (products.length < 2 || !products[0].complaining.part) return;
    const { line, share } = figures.totals.complaint;
    const sure = products.find(({ isUncertain }) => !isUncertain);
    const isClear = sure && isAbove(sure.complaining, without(share, sure.complaining));
    const product = isClear ? sure : products[0];
    yield phrase(isClear ? "worst" : "worst_unsure", {
      product: link(product.name, "complaint", () => open(line, partOf(product))),
      share: percent(valueOf(product.complaining)),
      rest: percent(valueOf(without(share, product.complaining))),
    });
    if (product.worst) yield phrase("worst_for", { name: name(product.worst[0], partOf(product)) });
  }

  const topics = Object.entries({
    first: [...first()],
    rising: [...rises()],
    worst: [...worst()],
    asked: [...commonest("asked", figures.ranked("request"))],
    liked: [...commonest("liked", figures.ranked("praise"))],
  });
  const rows = topics.map(([topic, said]) => {
    return said.length > 0 && h("div", h("dt", say(`topic_${topic}`)), h("dd", ...joined(said, say("space"))));
  });
  fill($("#summary"), ...(figures.size ? rows : [h("div", h("dt"), h("dd", say("view_empty")))]));
}

/** @param {Child[][]} phrases @param {string} between */
const joined = (phrases, between) => phrases.flatMap((parts, i) => (i ? [between, ...parts] : parts));

/** @param {Stars} stars */
const means = ({ inside, outside }) => ({ inside: fixed(inside, 1), outside: fixed(outside, 1) });

/** @param {Rise} rise */
const levels = ({ before, after }) => ({ before: percent(valueOf(before)), after: percent(valueOf(after)) });

/** @param {Figures} figures @param {Open} open */
function drawTotals({ size, totals, rated, meanRating }, open) {
  /** @param {string} label @param {string} value @param {string} note */
  const tile = (label, value, note) => [label, h("b", value), h("span.count", note)];
  const kinds = RANKED_KINDS.map((kind) => {
    const { line, share } = totals[kind];
    const said = tile(say(`total_${kind}`), percent(valueOf(share)), say("reviews", { n: share.part }));
    return button(`tile.${kind}`, () => open(line), ...said);
  });
  fill(
    $("#totals"),
    button("tile", () => open(null), ...tile(say("all_reviews"), whole(size), say("read_all"))),
    ...kinds,
    meanRating !== null &&
      h("p.tile", ...tile(say("mean_rating"), `${fixed(meanRating, 1)} ★`, say("rated", { n: rated }))),
  );
}
