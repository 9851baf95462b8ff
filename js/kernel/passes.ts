// The graph's two passes for eight goals at once, in AssemblyScript. `npm run kernel` compiles this.
// Each lane does the arithmetic of `Solution` in solver.js, in the same order, so that both give
// the same bits. `Lanes` in lanes.js lays the arrays out in memory, and passes their addresses.

/** The bytes of a row, which has a float for each goal, are 1 << ROW. A vector is two floats. */
const ROW: usize = 6;
const EVERY_LANE = 0xff;

function int(array: usize, index: usize): usize {
  return load<u32>(array + (index << 2));
}

function twice(array: usize, index: usize): v128 {
  return v128.load64_splat(array + (index << 3));
}

/** One of a row's four vectors. */
function part(row: usize, index: usize): v128 {
  return v128.load(row + 16 * index);
}

/** Of a roll's links, only the last has one. */
function hasWeight(ways: usize, index: usize): bool {
  return load<u64>(ways + (index << 3)) !== 0;
}

/** A float from each of two goals, which lie `apart` bytes from one another. */
function pair(address: usize, apart: usize): v128 {
  return v128.load64_lane(address + apart, v128.load64_zero(address), 1);
}

/** The first place, or with a `step` of -1 the last, at which two lists of `count` floats differ. */
export function difference(one: usize, other: usize, count: isize, step: isize): isize {
  let at: isize = step > 0 ? 0 : count - 1;
  // Four floats at a time, from that end.
  for (let left = count; left >= 4; left -= 4, at += 4 * step) {
    const offset = (step > 0 ? at : at - 3) << 3;
    const low = v128.xor(part(one + offset, 0), part(other + offset, 0));
    const high = v128.xor(part(one + offset, 1), part(other + offset, 1));
    if (v128.any_true(v128.or(low, high))) break;
  }
  while (at >= 0 && at < count && load<u64>(one + (at << 3)) === load<u64>(other + (at << 3))) {
    at += step;
  }
  return at;
}

/**
 * Given the graph's arrays, fills a row of `costs` for each of `count` ascending nodes in `stale`,
 * and of `throwCosts` for each of their throws.
 */
export function backward(
  places: usize,
  firstThrow: usize,
  firstLink: usize,
  to: usize,
  ways: usize,
  stuckWays: usize,
  countedWays: usize,
  costs: usize,
  throwCosts: usize,
  stepCounts: usize,
  goals: usize,
  stale: usize,
  count: usize,
  scores: usize,
): void {
  const apart = scores << 3;
  for (let at: usize = 0; at < count; at++) {
    const node = int(stale, at);
    let thrown = int(firstThrow, node);
    let link = int(firstLink, thrown);
    const goal = goals + (int(places, node) << 3);
    const own = costs + (node << ROW);
    for (const first = thrown, end = int(firstThrow, node + 1); thrown < end; thrown++) {
      // A row is held as four vectors by name, since only locals stay in registers.
      const stuck = twice(stuckWays, thrown);
      let a = f64x2.mul(pair(goal, apart), stuck);
      let b = f64x2.mul(pair(goal + 2 * apart, apart), stuck);
      let c = f64x2.mul(pair(goal + 4 * apart, apart), stuck);
      let d = f64x2.mul(pair(goal + 6 * apart, apart), stuck);
      for (const last = int(firstLink, thrown + 1); link < last; link++) {
        let row = costs + (int(to, link) << ROW);
        let bestA = part(row, 0);
        let bestB = part(row, 1);
        let bestC = part(row, 2);
        let bestD = part(row, 3);
        while (!hasWeight(ways, link)) {
          row = costs + (int(to, ++link) << ROW);
          bestA = f64x2.pmin(bestA, part(row, 0));
          bestB = f64x2.pmin(bestB, part(row, 1));
          bestC = f64x2.pmin(bestC, part(row, 2));
          bestD = f64x2.pmin(bestD, part(row, 3));
        }
        const weight = twice(ways, link);
        a = f64x2.add(a, f64x2.mul(bestA, weight));
        b = f64x2.add(b, f64x2.mul(bestB, weight));
        c = f64x2.add(c, f64x2.mul(bestC, weight));
        d = f64x2.add(d, f64x2.mul(bestD, weight));
      }
      const counted = twice(countedWays, thrown);
      const ofThrow = throwCosts + (thrown << ROW);
      const isFirst = thrown === first;
      store<u32>(stepCounts + (thrown << 2), 0);
      settle(own, ofThrow, f64x2.div(a, counted), isFirst);
      settle(own + 16, ofThrow + 16, f64x2.div(b, counted), isFirst);
      settle(own + 32, ofThrow + 32, f64x2.div(c, counted), isFirst);
      settle(own + 48, ofThrow + 48, f64x2.div(d, counted), isFirst);
    }
  }
}

/** Stores a throw's cost, which is also its node's unless an earlier throw costs less. */
function settle(ofNode: usize, ofThrow: usize, cost: v128, isFirst: bool): void {
  v128.store(ofThrow, cost);
  v128.store(ofNode, isFirst ? cost : f64x2.pmin(v128.load(ofNode), cost));
}

/** The highest float that counts as equal to the best, as in ranking.js. */
function tieBound(best: v128): v128 {
  return f64x2.add(best, f64x2.mul(f64x2.splat(1e-12), f64x2.abs(best)));
}

/** Adds each lane's chance to that lane's own list of scores. */
function addPair(address: usize, apart: usize, chances: v128): void {
  const sums = f64x2.add(pair(address, apart), chances);
  v128.store64_lane(address, sums, 0);
  v128.store64_lane(address + apart, sums, 1);
}

/** The part of a node's chance that goes to one of its throws, for each way of that throw. */
function eachWay(
  chance: v128,
  cost: v128,
  preferredCost: v128,
  isPreferred: bool,
  ways: v128,
): v128 {
  const takesOther = f64x2.gt(preferredCost, tieBound(cost));
  return f64x2.div(
    isPreferred ? v128.andnot(chance, takesOther) : v128.and(chance, takesOther),
    ways,
  );
}

function addTo(address: usize, chances: v128): void {
  v128.store(address, f64x2.add(v128.load(address), chances));
}

function addToRow(row: usize, weight: v128, a: v128, b: v128, c: v128, d: v128): void {
  addTo(row, f64x2.mul(a, weight));
  addTo(row + 16, f64x2.mul(b, weight));
  addTo(row + 32, f64x2.mul(c, weight));
  addTo(row + 48, f64x2.mul(d, weight));
}

/** A bit for each lane in which a row of costs is past its bound. */
function worseLanes(row: usize, a: v128, b: v128, c: v128, d: v128): i32 {
  const low = i16x8.narrow_i32x4_s(f64x2.gt(part(row, 0), a), f64x2.gt(part(row, 1), b));
  const high = i16x8.narrow_i32x4_s(f64x2.gt(part(row, 2), c), f64x2.gt(part(row, 3), d));
  return i16x8.bitmask(i16x8.narrow_i32x4_s(low, high));
}

/** Passes a roll's chance on in the lanes where a successor is good enough, and gives the rest. */
function passOn(chance: v128, bound: v128, cost: usize, reached: usize): v128 {
  const isWorse = f64x2.gt(v128.load(cost), bound);
  addTo(reached, v128.andnot(chance, isWorse));
  return v128.and(chance, isWorse);
}

function isAny(a: v128, b: v128, c: v128, d: v128): bool {
  return v128.any_true(v128.or(v128.or(a, b), v128.or(c, d)));
}

/**
 * After `backward`, adds each goal's chance of each score to `ended`, which is laid out as the
 * goals are. `reached` must be zeros, with a row of ones for the last node. The scores before the
 * place `floor` are left out.
 *
 * If all the lanes answer each roll of a throw alike, those steps are kept until `backward` solves
 * it again. A step is the node that it goes to and its roll's last link, and lies at one of the
 * throw's links in `steps`.
 */
export function forward(
  places: usize,
  firstThrow: usize,
  firstLink: usize,
  to: usize,
  ways: usize,
  stuckWays: usize,
  countedWays: usize,
  costs: usize,
  throwCosts: usize,
  stepCounts: usize,
  steps: usize,
  preferredThrows: usize,
  reached: usize,
  ended: usize,
  nodes: usize,
  scores: usize,
  floor: usize,
): void {
  const apart = scores << 3;
  for (let node = nodes; node--;) {
    if (int(places, node) < floor) continue;
    const here = reached + (node << ROW);
    const own = costs + (node << ROW);
    if (!isAny(part(here, 0), part(here, 1), part(here, 2), part(here, 3))) continue;
    const score = ended + (int(places, node) << 3);
    const preferred = int(preferredThrows, node);
    const ofPreferred = throwCosts + (preferred << ROW);
    for (let thrown = int(firstThrow, node); thrown < int(firstThrow, node + 1); thrown++) {
      const counted = twice(countedWays, thrown);
      const isPreferred = thrown === preferred;
      const a = eachWay(part(here, 0), part(own, 0), part(ofPreferred, 0), isPreferred, counted);
      const b = eachWay(part(here, 1), part(own, 1), part(ofPreferred, 1), isPreferred, counted);
      const c = eachWay(part(here, 2), part(own, 2), part(ofPreferred, 2), isPreferred, counted);
      const d = eachWay(part(here, 3), part(own, 3), part(ofPreferred, 3), isPreferred, counted);
      if (!isAny(a, b, c, d)) continue;
      if (hasWeight(stuckWays, thrown)) {
        const stuck = twice(stuckWays, thrown);
        addPair(score, apart, f64x2.mul(a, stuck));
        addPair(score + 2 * apart, apart, f64x2.mul(b, stuck));
        addPair(score + 4 * apart, apart, f64x2.mul(c, stuck));
        addPair(score + 6 * apart, apart, f64x2.mul(d, stuck));
      }
      const first = int(firstLink, thrown);
      const last = int(firstLink, thrown + 1);
      const known = int(stepCounts, thrown);
      for (let step = first; step < first + known; step++) {
        const next = reached + (int(steps, 2 * step) << ROW);
        addToRow(next, twice(ways, int(steps, 2 * step + 1)), a, b, c, d);
      }
      if (known) continue;
      let step = first;
      let isAlike = true;
      for (let link = first; link < last; link++) {
        let tried = link;
        let row = costs + (int(to, link) << ROW);
        let bestA = part(row, 0);
        let bestB = part(row, 1);
        let bestC = part(row, 2);
        let bestD = part(row, 3);
        while (!hasWeight(ways, link)) {
          row = costs + (int(to, ++link) << ROW);
          bestA = f64x2.pmin(bestA, part(row, 0));
          bestB = f64x2.pmin(bestB, part(row, 1));
          bestC = f64x2.pmin(bestC, part(row, 2));
          bestD = f64x2.pmin(bestD, part(row, 3));
        }
        const boundA = tieBound(bestA);
        const boundB = tieBound(bestB);
        const boundC = tieBound(bestC);
        const boundD = tieBound(bestD);
        const weight = twice(ways, link);
        // The links are in order of preference, so the first nearly always takes it all.
        let worse: i32;
        for (; ; tried++) {
          worse = worseLanes(costs + (int(to, tried) << ROW), boundA, boundB, boundC, boundD);
          if (worse !== EVERY_LANE) break;
        }
        if (!worse) {
          addToRow(reached + (int(to, tried) << ROW), weight, a, b, c, d);
          store<u32>(steps + (step << 3), int(to, tried));
          store<u32>(steps + (step++ << 3), link, 4);
          continue;
        }
        isAlike = false;
        let leftA = f64x2.mul(a, weight);
        let leftB = f64x2.mul(b, weight);
        let leftC = f64x2.mul(c, weight);
        let leftD = f64x2.mul(d, weight);
        do {
          const next = int(to, tried++) << ROW;
          leftA = passOn(leftA, boundA, costs + next, reached + next);
          leftB = passOn(leftB, boundB, costs + next + 16, reached + next + 16);
          leftC = passOn(leftC, boundC, costs + next + 32, reached + next + 32);
          leftD = passOn(leftD, boundD, costs + next + 48, reached + next + 48);
        } while (isAny(leftA, leftB, leftC, leftD));
      }
      if (isAlike) store<u32>(stepCounts + (thrown << 2), step - first);
    }
  }
}
