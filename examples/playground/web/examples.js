// prettier-ignore
/** The scenes that each view offers. It starts on the first. @type {Record<string, Record<string, Case>>} */
export const EXAMPLES = {
  sat: {
    "A polygon in a box": {
      query: "contact",
      a: { polygon: [[1.7, -0.2], [0.9, 1.4], [-1.1, 1.2], [-1.6, -0.5], [0.1, -1.5]], at: [-0.7, 0.55], deg: -2 },
      b: { box: [1.6, 1.2], at: [1.25, -0.55], deg: -50 },
    },
    "A circle off a corner": {
      query: "contact",
      a: { circle: 1.2, at: [-1.6, 1.5] },
      b: { box: [1.4, 1.1], at: [1, -0.7] },
    },
    "Resting on a face": {
      query: "contact",
      a: { box: [1, 0.8], at: [0.4, 1.1] },
      b: { box: [2.2, 0.6], at: [0, 0] },
    },
    "One inside the other": {
      query: "contact",
      a: { capsule: [[-0.5, 0], [0.5, 0], 0.4], at: [0.7, -0.5], deg: 10 },
      b: { polygon: [[2.6, -1.4], [0, 2.6], [-2.6, -1.4]], at: [0, 0] },
    },
    "Touching, not overlapping": {
      query: "contact",
      a: { box: [1, 1], at: [-1, 0.5] },
      b: { box: [1, 1], at: [1, -0.5] },
    },
  },
  solids: {
    "Edge across edge": {
      query: "contact",
      a: { box3: [1.7, 0.7, 0.7], at: [0, 0.75, 0], rot: [{ axis: [1, 0, 0], deg: 40 }, { axis: [0, 3, 1], deg: -22 }] },
      b: { box3: [0.7, 0.7, 1.7], at: [0, -0.75, 0], rot: [{ axis: [0, 0, 1], deg: 50 }, { axis: [1, 2, 0], deg: -12 }] },
    },
    "Parted by edges alone": {
      query: "contact",
      a: { box3: [1.7, 0.7, 0.7], at: [0, 1.15, 0], rot: [{ axis: [1, 0, 0], deg: 45 }] },
      b: { box3: [0.7, 0.7, 1.7], at: [0, -1.15, 0], rot: [{ axis: [0, 0, 1], deg: 45 }] },
    },
    "A hull in a box": {
      query: "contact",
      a: { hull3: [[0, -1.5, 0], [1.2, 0.3, 0], [0, 0.3, 1.2], [-1.2, 0.3, 0], [0, 0.3, -1.2], [0, 1.2, 0]], at: [0, 1.4, 0], rot: [{ axis: [1, 0, 1], deg: 15 }] },
      b: { box3: [1.8, 0.5, 1.5], at: [0, 0, 0] },
    },
    "A sphere by a corner": {
      query: "contact",
      a: { sphere: 1, at: [2.1, 1.8, -1.4] },
      b: { box3: [1, 1, 1], at: [0, 0, 0] },
    },
  },
  sweeps: {
    "A tumbling plank": {
      query: "sweep",
      a: { box: [1.9, 0.3], at: [-4.2, 1.4], deg: 70, by: [9, 0.6], turn: -220 },
      b: { polygon: [[1.3, -1.2], [0.9, 0.9], [-0.1, 1.7], [-1.1, 0.5], [-1.2, -1.2]], at: [1.3, -1] },
    },
    "A bullet and a wall": {
      query: "sweep",
      a: { circle: 0.4, at: [-4, -1], by: [8, 2] },
      b: { box: [0.1, 2.5], at: [0.8, -0.8], deg: 10 },
    },
    "A sword's swing": {
      query: "sweep",
      a: { capsule: [[0.6, 0], [4, 0], 0.15], at: [0, 0], deg: 170, turn: -170 },
      b: { circle: 0.6, at: [1.8, 2.8] },
    },
    "Both on the move": {
      query: "sweep",
      a: { polygon: [[1.2, 0], [-0.8, 0.8], [-0.8, -0.8]], at: [-4, -2], by: [8, 4], turn: 90 },
      b: { box: [0.8, 0.8], at: [-2.5, 3], by: [6, -6], turn: -180 },
    },
    "A ray": {
      query: "ray",
      a: { at: [-4, -1], by: [8, 2] },
      b: { capsule: [[0, -1], [0, 1], 1], at: [1, 0], deg: 25 },
    },
  },
};
