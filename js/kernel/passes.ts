// The graph's two passes for eight goals at once, in AssemblyScript. `npm run kernel` compiles this.
// Each lane does the arithmetic of `Solution` in solver.js, in the same order, so that both give
// the same bits. `Lanes` in lanes.js lays the arrays out in memory, and passes their addresses.

/** The bytes of a row, which has a float for each goal, are 1 << ROW. A vector is two floats. */
const ROW: usize = 6;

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

function endsRoll(ways: usize, link: usize): bool {
  return load<u64>(ways + (link << 3)) !== 0;
}

/** A float from each of two goals, which lie `apart` bytes from one another. */
function pair(address: usize, apart: usize): v128 {
  return v128.load64_lane(address + apart, v128.load64_zero(address), 1);
}

/** Given the graph's arrays, fills a row of `costs` for each node, and of `throwCosts` for each throw. */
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
  goals: usize,
  nodes: usize,
  scores: usize,
): void {
  const apart = scores << 3;
  for (let node: usize = 0, thrown: usize = 0, link: usize = 0; node < nodes; node++) {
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
        while (!endsRoll(ways, link)) {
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

/** Passes a roll's chance on in the lanes where a successor is good enough, and gives the rest. */
function passOn(chance: v128, bound: v128, cost: usize, reached: usize): v128 {
  const isWorse = f64x2.gt(v128.load(cost), bound);
  v128.store(reached, f64x2.add(v128.load(reached), v128.andnot(chance, isWorse)));
  return v128.and(chance, isWorse);
}

function isAny(a: v128, b: v128, c: v128, d: v128): bool {
  return v128.any_true(v128.or(v128.or(a, b), v128.or(c, d)));
}

/**
 * After `backward`, adds each goal's chance of each score to `ended`, which is laid out as the
 * goals are. `reached` must be zeros, with a row of ones for the last node.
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
  preferredThrows: usize,
  reached: usize,
  ended: usize,
  nodes: usize,
  scores: usize,
): void {
  const apart = scores << 3;
  for (let node = nodes; node--;) {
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
      const stuck = twice(stuckWays, thrown);
      addPair(score, apart, f64x2.mul(a, stuck));
      addPair(score + 2 * apart, apart, f64x2.mul(b, stuck));
      addPair(score + 4 * apart, apart, f64x2.mul(c, stuck));
      addPair(score + 6 * apart, apart, f64x2.mul(d, stuck));
      const last = int(firstLink, thrown + 1);
      for (let link = int(firstLink, thrown); link < last; link++) {
        let tried = link;
        let row = costs + (int(to, link) << ROW);
        let bestA = part(row, 0);
        let bestB = part(row, 1);
        let bestC = part(row, 2);
        let bestD = part(row, 3);
        while (!endsRoll(ways, link)) {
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
        let leftA = f64x2.mul(a, weight);
        let leftB = f64x2.mul(b, weight);
        let leftC = f64x2.mul(c, weight);
        let leftD = f64x2.mul(d, weight);
        // The links are in order of preference, so the first nearly always takes it all.
        do {
          const next = int(to, tried++) << ROW;
          leftA = passOn(leftA, boundA, costs + next, reached + next);
          leftB = passOn(leftB, boundB, costs + next + 16, reached + next + 16);
          leftC = passOn(leftC, boundC, costs + next + 32, reached + next + 32);
          leftD = passOn(leftD, boundD, costs + next + 48, reached + next + 48);
        } while (isAny(leftA, leftB, leftC, leftD));
      }
    }
  }
}
