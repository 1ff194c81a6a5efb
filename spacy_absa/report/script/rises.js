// As rises.py, which explains it.

/** @param {Share} share @param {Share} [level] */
function likelihood(share, level) {
  const chance = level ? (level.part + 0.5) / (level.total + 1) : valueOf(share);
  const rest = share.total - share.part;
  return (share.part && share.part * Math.log(chance)) + (rest && rest * Math.log(1 - chance));
}

/** @param {Int32Array} counts @param {Int32Array} totals @param {number} tested
 * @returns {Rise | null} */
function findRise(counts, totals, tested) {
  const { falseAlarms, leastGrowth, ended } = DATA.settings;
  const upto = [{ part: 0, total: 0 }];
  totals.forEach((n, i) => upto.push({ part: upto[i].part + counts[i], total: upto[i].total + n }));
  const all = upto[totals.length];
  const starts = [...totals.keys()].filter((i) => totals[i] && upto[i].total);
  let [best, gain] = [/** @type {Rise | null} */ (null), 0];
  for (const period of starts) {
    const [before, after] = [upto[period], without(all, upto[period])];
    const own = likelihood(before) + likelihood(after) - likelihood(all);
    if (valueOf(after) > valueOf(before) && own > gain) [best, gain] = [{ period, before, after }, own];
  }
  if (!best || valueOf(best.after) < leastGrowth * valueOf(best.before)) return null;
  if ((tested * starts.length * Math.exp(-gain)) / Math.sqrt(4 * Math.PI * gain) > falseAlarms) return null;
  const { period, before } = best;
  const isOver = starts.some((end) => {
    const [raised, latest] = [without(upto[end], before), without(all, upto[end])];
    const hasFallen = end > period && valueOf(latest) < valueOf(raised);
    return hasFallen && likelihood(latest, before) - likelihood(latest, raised) > ended;
  });
  return isOver ? null : best;
}
