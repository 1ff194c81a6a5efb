// What page_data.py writes, and what the script makes of it. Any number may be -1, for none.

interface PackedLine {
  section: string;
  name: string;
  size: number;
  includes: string[];
  quotes: [text: number, words: string][];
}

interface Packed {
  words: Record<string, string>;
  settings: Record<
    | "falseAlarms" | "leastGrowth" | "leastReviews" | "ended"
    | "leastRatings" | "sureReviews" | "usualReviews" | "named",
    number
  >;
  lines: PackedLine[];
  files: string[];
  questions: string[];
  ratings: number[];
  products: string[];
  categories: string[];
  periods: { name: string; tick: string; year: number }[];
  spans: { name: string; from: number; to: number }[];
  arrays: Record<string, string>;
  reading: Record<string, string>;
  isSample: boolean;
}

interface Line extends PackedLine {
  place: number;
  texts: Int32Array;
}

/** Every review. A review has one text, or in a survey one for each question. */
interface Index {
  lines: Line[];
  // Of each text
  reviewOf: Int32Array;
  questionOf: Int32Array;
  // Of each review
  fileOf: Int32Array;
  rowLow: Int32Array;
  rowHigh: Int32Array;
  ratingOf: Int32Array;
  periodOf: Int32Array;
  dayOf: Int32Array;
  productOf: Int32Array;
}

/** The texts that the page holds, and their points. Offsets count code points. */
interface Reading {
  texts: Map<number, string>;
  points: Record<
    "text" | "kind" | "line" | "category" | "start" | "length" | "termOffset" | "termLength",
    Int32Array
  >;
}

/** What a reader has chosen. Each range is of places in a list, and includes both ends. */
interface View {
  words?: string[];
  product?: Ends;
  period?: Ends;
  rating?: Ends;
  question?: Ends;
  file?: Ends;
}
type Ends = [number, number];

/** For each text, 1 if it is in a view. */
type Mask = Uint8Array;

interface Share {
  part: number;
  total: number;
}

interface Rise {
  period: number;
  before: Share;
  after: Share;
}

interface Stars {
  inside: number;
  outside: number;
  cost: number;
}

interface Figure {
  line: Line;
  share: Share;
  stars: Stars | null;
  byPeriod: Int32Array;
  rise: Rise | null;
}

interface Product {
  place: number;
  name: string;
  complaining: Share;
  stars: number | null;
  worst: [Line, number] | null;
  isUncertain: boolean;
}

interface Figures {
  mask: Mask;
  size: number;
  rated: number;
  meanRating: number | null;
  byPeriod: Int32Array;
  totals: Record<string, Figure>;
  ranked: (section: string) => Figure[];
  products: Product[];
}

/** Opens the reviews of a line, or all of them, in the view or a named part of it. */
type Open = (line: Line | null, part?: { name: string; view: View }) => void;
type Child = Node | string | false | null | undefined;
