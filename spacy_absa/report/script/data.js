// Unpacking what page_data.py packed.

/** @type {Packed} */
const DATA = JSON.parse(document.getElementById("data")?.textContent ?? "");
const NONE = -1;
const KINDS = ["complaint", "praise", "request", "lukewarm"];
const RANKED_KINDS = ["complaint", "request", "praise"];

/** @param {string} packed */
function unpack(packed) {
  const letters = atob(packed);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip")));
}

/** @param {string} packed */
async function numbers(packed) {
  const bytes = new Uint8Array(await unpack(packed).arrayBuffer());
  const n = bytes.length / 4;
  const values = new Int32Array(n);
  for (let i = 0; i < n; i++) {
    values[i] = bytes[i] | (bytes[n + i] << 8) | (bytes[2 * n + i] << 16) | (bytes[3 * n + i] << 24);
  }
  return values;
}

/** Numbers of which only the differences were packed. @param {string} packed */
async function steps(packed) {
  const values = await numbers(packed);
  for (let i = 1; i < values.length; i++) values[i] += values[i - 1];
  return values;
}

/** @returns {Promise<Index>} */
async function unpackIndex() {
  const { arrays } = DATA;
  const [fileOf, lineTexts] = await Promise.all([numbers(arrays.fileOf), steps(arrays.lineTexts)]);
  /** @param {string} name */
  const column = (name) => (name in arrays ? numbers(arrays[name]) : fileOf.slice().fill(NONE));
  let end = 0;
  return {
    lines: DATA.lines.map((line, place) => {
      return { ...line, place, texts: lineTexts.subarray(end, (end += line.size)) };
    }),
    reviewOf: await steps(arrays.reviewOf),
    questionOf: await numbers(arrays.questionOf),
    fileOf,
    rowLow: await steps(arrays.rowLow),
    rowHigh: await numbers(arrays.rowHigh),
    ratingOf: await column("ratingOf"),
    periodOf: await column("periodOf"),
    dayOf: await column("dayOf"),
    productOf: await column("productOf"),
  };
}

/** Makes a value when it is first wanted. @template T @param {() => T} make @returns {() => T} */
function once(make) {
  /** @type {T | undefined} */
  let value;
  return () => (value ??= make());
}

const unpackReading = once(async () => {
  const { reading } = DATA;
  const [texts, kept] = await Promise.all([unpack(reading.texts).json(), steps(reading.kept)]);
  /** @type {Reading} */
  const found = {
    texts: new Map(Array.from(kept, (text, i) => [text, texts[i]])),
    points: {
      text: await steps(reading.text),
      kind: await numbers(reading.kind),
      line: await numbers(reading.line),
      category: await numbers(reading.category),
      start: await numbers(reading.start),
      length: await numbers(reading.length),
      termOffset: await numbers(reading.termOffset),
      termLength: await numbers(reading.termLength),
    },
  };
  return found;
});

/** As a search reads it. @param {string} text */
const searchable = (text) => text.toLowerCase().replaceAll("’", "'");

const searchableTexts = once(async () => {
  const { texts } = await unpackReading();
  return { numbers: [...texts.keys()], texts: Array.from(texts.values(), searchable) };
});
