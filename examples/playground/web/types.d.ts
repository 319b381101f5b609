/** Two or three coordinates in units, with y up. */
type Point = number[];
/** Two coordinates on the stage, with y down. */
type Pixel = number[];

// A case, as docs/inspect.md gives it.

interface Case {
  query: unknown;
  a: WrittenBody;
  b: WrittenBody;
}

interface WrittenBody {
  circle?: number;
  box?: Point;
  segment?: Point[];
  capsule?: [Point, Point, number];
  polygon?: Point[];
  hull?: Point[];
  sphere?: number;
  box3?: Point;
  hull3?: Point[];
  at?: Point;
  by?: Point;
  deg?: number;
  turn?: number;
  rot?: { axis: Point; deg: number }[];
}

interface Answer {
  overlap?: boolean;
  outcome?: "clear" | "hit" | "overlapping" | "undecided";
  distance?: number;
  depth?: number;
  time?: number;
  normal?: Point;
  push?: Point;
  point?: Point;
  travel?: Point;
}

// What the kernel hands over to be drawn. Its structs of the same names explain the fields.

interface Drawing {
  bodies: PlacedBody[];
  atRest: AtRest | null;
  inMotion: InMotion | null;
}

interface PlacedBody {
  outline: Outline;
  origin: Point;
  frame: Point[];
  rotation: number[] | null;
}

interface Outline {
  corners: Point[];
  radius: number;
  faces: { normal: Point; corners: number[] }[];
}

interface AtRest {
  axes: Shadows[];
  points: Point[];
  pushed: Outline | null;
  gap: Point[] | null;
}

interface Shadows {
  normal: Point;
  depth: number;
  source: "a" | "b" | "edges" | "nearest";
  spans: number[][];
  tips: Point[][];
  facing: number[][];
}

interface InMotion {
  trail: Outline[][];
  impact: Outline[] | null;
  endsOverlapping: boolean;
  steps: Step[];
}

interface Step {
  time: number;
  gap: number;
  outlines: Outline[];
  between: Point[] | null;
}

// The page's own.

/** Follows one drag, and is told how far it has come in all. */
type Drag = (offset: Pixel) => void;

/** Something on the stage that changes a body. */
interface Handle {
  /** Stays the same from one drawing to the next. */
  id: string;
  label: string;
  symbol?: string;
  at: Pixel;
  /** The body after a drag of this far. */
  drag: (offset: Pixel) => WrittenBody;
  /** The body after so many presses of a key, where a straight drag would be awkward. */
  nudge?: (presses: number) => WrittenBody;
  remove?: () => WrittenBody;
  /** The id of the handle that a drag of this one makes. */
  makes?: string;
}

/** What the stage shows. */
interface View {
  camera: import("./camera.js").Camera;
  draw: () => void;
  /** Points the camera at all that there is. */
  fit: () => void;
  /** Starts to drag what is at a pixel, if anything is. */
  grab: (at: Pixel) => Drag | undefined;
}
