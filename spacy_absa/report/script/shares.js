// As shares.py.

/** @param {Share} share */
const valueOf = ({ part, total }) => (total ? part / total : 0);

/** @param {Share} all @param {Share} some @returns {Share} */
const without = (all, some) => ({ part: all.part - some.part, total: all.total - some.total });

/** Wilson's, at 95%. @param {Share} share */
function interval(share) {
  const z = 1.96;
  const centre = (share.part + z ** 2 / 2) / (share.total + z ** 2);
  const half = (z * Math.sqrt(share.part * (1 - valueOf(share)) + z ** 2 / 4)) / (share.total + z ** 2);
  return [Math.max(centre - half, 0), Math.min(centre + half, 1)];
}

/** By more than chance explains. @param {Share} one @param {Share} other */
function isAbove(one, other) {
  const margin = Math.hypot(valueOf(one) - interval(one)[0], interval(other)[1] - valueOf(other));
  return valueOf(one) - valueOf(other) > margin;
}
