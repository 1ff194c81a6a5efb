// Counting a view's reviews, as figures.py counts them all.

/** The texts that have every word. @param {Index} index @param {string[]} words */
async function search(index, words) {
  const mask = new Uint8Array(index.reviewOf.length);
  if (!words.length) return mask.fill(1);
  const { numbers, texts } = await searchableTexts();
  texts.forEach((text, i) => (mask[numbers[i]] = +words.every((word) => text.includes(word))));
  return mask;
}

/** Those of some texts that are in a view's ranges.
 * @param {Index} index @param {Mask} texts @param {View} view */
function narrow(index, texts, view) {
  const mask = texts.slice();
  for (const key of /** @type {const} */ (["product", "period", "rating", "question", "file"])) {
    if (!view[key]) continue;
    const [values, [low, high], isOfText] = [index[`${key}Of`], view[key], key === "question"];
    for (let text = 0; text < mask.length; text++) {
      const value = values[isOfText ? text : index.reviewOf[text]];
      if (value < low || value > high) mask[text] = 0;
    }
  }
  return mask;
}

/** Sums over the reviews that have any of some texts, or any text at all, in a view.
 * `visit` is called with each.
 * @param {Index} index @param {Mask} mask @param {Int32Array | null} texts
 * @param {(review: number) => void} [visit] */
function sum({ reviewOf, ratingOf, periodOf }, mask, texts, visit) {
  const byPeriod = new Int32Array(DATA.periods.length);
  const { ratings } = DATA;
  let [size, rated, stars, last] = [0, 0, 0, NONE];
  for (let i = 0, end = (texts ?? mask).length; i < end; i++) {
    const text = texts ? texts[i] : i;
    if (!mask[text] || reviewOf[text] === last) continue;
    last = reviewOf[text];
    size++;
    if (periodOf[last] !== NONE) byPeriod[periodOf[last]]++;
    if (ratingOf[last] !== NONE) {
      rated++;
      stars += ratings[ratingOf[last]];
    }
    visit?.(last);
  }
  return { size, rated, stars, byPeriod };
}

/** @param {Index} index @param {Mask} mask @returns {Figures} */
function count(index, mask) {
  const all = sum(index, mask, null);
  const found = index.lines.map((line) => {
    const own = sum(index, mask, line.texts);
    const [inside, outside] = [own.stars / own.rated, (all.stars - own.stars) / (all.rated - own.rated)];
    const isRated = Math.min(own.rated, all.rated - own.rated) >= DATA.settings.leastRatings;
    /** @type {Figure} */
    const figure = {
      line,
      share: { part: own.size, total: all.size },
      stars: isRated ? { inside, outside, cost: ((outside - inside) * own.rated) / all.rated } : null,
      byPeriod: own.byPeriod,
      rise: null,
    };
    return figure;
  });
  const totals = Object.fromEntries(
    found.filter(({ line }) => line.section === "total").map((figure) => [figure.line.name, figure]),
  );
  const said = found.filter(({ share }) => share.part).sort((a, b) => b.share.part - a.share.part);
  /** @param {string} section */
  const ranked = (section) => said.filter(({ line }) => line.section === section);
  const tested = ranked("complaint").filter(({ share }) => share.part >= DATA.settings.leastReviews);
  for (const figure of tested) figure.rise = findRise(figure.byPeriod, all.byPeriod, tested.length);
  const products = DATA.products.length ? rankProducts(index, mask, totals.complaint, ranked("complaint")) : [];
  const meanRating = all.rated ? all.stars / all.rated : null;
  return { ...all, mask, meanRating, totals, ranked, products };
}

/** @param {Index} index @param {Mask} mask @param {Figure} total @param {Figure[]} complaints */
function rankProducts(index, mask, total, complaints) {
  const { productOf, ratingOf } = index;
  const { sureReviews, usualReviews } = DATA.settings;
  const zeros = () => new Float64Array(DATA.products.length);
  const [sizes, complaining, rated, stars, counts, most, which] = Array.from({ length: 7 }, zeros);
  sum(index, mask, null, (review) => {
    sizes[productOf[review]]++;
    if (ratingOf[review] === NONE) return;
    rated[productOf[review]]++;
    stars[productOf[review]] += DATA.ratings[ratingOf[review]];
  });
  sum(index, mask, total.line.texts, (review) => complaining[productOf[review]]++);
  complaints.forEach(({ line }, i) => {
    counts.fill(0);
    sum(index, mask, line.texts, (review) => {
      const place = productOf[review];
      if (++counts[place] > most[place]) [most[place], which[place]] = [counts[place], i];
    });
  });
  /** @param {number} i */
  const badness = (i) => (complaining[i] + usualReviews * valueOf(total.share)) / (sizes[i] + usualReviews);
  return [...sizes.keys()]
    .filter((place) => sizes[place])
    .sort((a, b) => badness(b) - badness(a))
    .map((place) => /** @type {Product} */ ({
      place,
      name: DATA.products[place],
      complaining: { part: complaining[place], total: sizes[place] },
      stars: rated[place] ? stars[place] / rated[place] : null,
      worst: most[place] ? [complaints[which[place]].line, most[place]] : null,
      isUncertain: sizes[place] < sureReviews,
    }));
}

/** The largest rise first. @param {Figures} figures */
function rising(figures) {
  const found = figures.ranked("complaint").flatMap(({ rise, ...rest }) => (rise ? { ...rest, rise } : []));
  /** @param {Rise} rise */
  const growth = ({ before, after }) => valueOf(after) - valueOf(before);
  return found.sort((a, b) => growth(b.rise) - growth(a.rise));
}

/** @param {Figures} figures */
function costly(figures) {
  const found = figures.ranked("complaint").flatMap(({ stars, ...rest }) => (stars ? { ...rest, stars } : []));
  return found.filter(({ stars }) => stars.cost > 0).sort((a, b) => b.stars.cost - a.stars.cost);
}
