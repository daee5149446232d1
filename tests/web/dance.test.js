// The dancers' physics, without a browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { Dancer, distance, STEP } from "../../crates/front-ends/pages/web/shared/dance/dancer.js";
import { FEWEST_DANCERS, Floor, MOST_DANCERS } from "../../crates/front-ends/pages/web/shared/dance/floor.js";
import {
  Acrobat,
  Huntress,
  KINDS,
  Purist,
  Wallflower,
  Waltzer,
} from "../../crates/front-ends/pages/web/shared/dance/kinds.js";
import { Random } from "../../crates/front-ends/pages/web/shared/dance/random.js";
import { randomSolution } from "../../crates/front-ends/pages/web/shared/dance/solution.js";
import { MOST_SPARKS } from "../../crates/front-ends/pages/web/shared/dance/sparks.js";
import { queens } from "./harness.js";

const WIDE = 16 / 9;

function run(floor, seconds, beforeEachStep = () => {}) {
  for (let steps = Math.round(seconds / STEP); steps > 0; steps--) {
    beforeEachStep();
    floor.step();
  }
  return floor;
}

/** One dancer's steps, among others who stand still. Gives her state after each. */
function solo(Kind, seconds, { others = [], pointer } = {}) {
  const floor = new Floor(1, WIDE);
  const dancer = new Kind(floor, floor.centre);
  const beside = ([x, y]) => ({ x: dancer.x + x, y: dancer.y + y });
  floor.dancers = [dancer, ...others.map(([Other, ...offset]) => new Other(floor, beside(offset)))];
  floor.pointer = pointer && beside(pointer);
  const path = Array.from({ length: Math.round(seconds / STEP) }, () => {
    floor.time = dancer.age += STEP;
    dancer.dance();
    dancer.move();
    return { ...dancer };
  });
  return { path, floor, end: path.at(-1) };
}

/** The squares that the dancers are seen on, which must be at their centres. */
function squares({ dancers, centre, boardSide }) {
  const line = (offset) => {
    const exact = (offset / boardSide + 0.5) * dancers.length - 0.5;
    assert.ok(Math.abs(exact - Math.round(exact)) < 0.05, `${exact} is between squares`);
    return Math.round(exact) + 0;
  };
  return dancers.map(({ x, y }) => [line(y - centre.y), line(x - centre.x)]);
}

function assertSolution(squares) {
  const n = squares.length;
  assert.ok(squares.flat().every((line) => line >= 0 && line < n));
  for (const lineOf of [([r]) => r, ([, c]) => c, ([r, c]) => r + c, ([r, c]) => r - c])
    assert.equal(new Set(squares.map(lineOf)).size, n);
}

test("a seed decides the dance", () => {
  const dance = (seed) => {
    const { dancers, sparks } = run(new Floor(seed, WIDE), 35);
    return [dancers.map(({ x, y, tilt, tone }) => [x, y, tilt, tone]), sparks.all];
  };
  assert.deepEqual(dance(1), dance(1));
  assert.notDeepEqual(dance(1), dance(2));
});

test("`queens check` accepts the solutions of every size, and they vary", () => {
  const random = new Random(1);
  for (let n = FEWEST_DANCERS; n <= MOST_DANCERS; n++) {
    const solutions = Array.from({ length: 12 }, () => randomSolution(n, random));
    assert.ok(solutions.every(({ length }) => length === n));
    const different = new Set(solutions.map((one) => JSON.stringify(one)));
    const verdict = execFileSync(queens, ["check", "--quiet"], { input: [...different].join("\n") });
    assert.match(String(verdict), /^valid: \d+ solutions, all different/);
  }
});

test("now and then all stand on a solution, another each time, and then dance on", () => {
  for (const [seed, aspect, isCrowded] of [
    [1, WIDE, false],
    [2, 0.5, false],
    [3, 3.5, true],
  ]) {
    const floor = new Floor(seed, aspect);
    const seen = new Map();
    run(floor, 95, () => {
      if (isCrowded) floor.invite();
      if (floor.formed < 1 || floor.time < floor.solution.began + 3.5) return;
      assertSolution(squares(floor));
      seen.set(floor.solution, String(squares(floor)));
    });
    assert.equal(new Set(seen.values()).size, 3);
    assert.equal(floor.formed, 0);
  }
});

test("a pose is a solution at once, with the invited and without sparks, whatever went before", () => {
  const floor = new Floor(4, WIDE);
  floor.invite();
  floor.pose();
  assert.equal(floor.dancers.length, 13);
  for (const seconds of [0, 7, 10, 21]) {
    run(floor, seconds).reshape(0.5 + seconds / 10);
    floor.pose();
    assertSolution(squares(floor));
    assert.deepEqual([floor.formed, floor.sparks.all], [1, []]);
  }
});

test("two who collide explode into sparks of their colours, and are replaced", () => {
  const floor = new Floor(5, WIDE);
  const pair = [Huntress, Wallflower].map((Kind) => new Kind(floor, floor.centre));
  floor.dancers.splice(0, 2, ...pair);
  floor.step();
  assert.equal(floor.dancers.length, 12, "newcomers are spared");
  for (const dancer of pair) dancer.age = 10;
  floor.step();
  assert.equal(floor.dancers.length, 10);
  for (const dancer of pair) {
    assert.ok(!floor.dancers.includes(dancer));
    assert.ok(floor.sparks.all.filter(({ tone }) => tone === dancer.tone).length > 20);
  }
  assert.equal(run(floor, 1).dancers.length, 12);
});

test("when all collide at once, the floor does not empty and the sparks are bounded", () => {
  const floor = new Floor(6, WIDE);
  floor.dancers = Array.from({ length: MOST_DANCERS }, () => new Dancer(floor, floor.centre));
  let [fewest, sparks] = [Infinity, 0];
  run(floor, 3, () => {
    for (const dancer of floor.dancers) Object.assign(dancer, floor.centre, { age: 10 });
    fewest = Math.min(fewest, floor.dancers.length);
    sparks = Math.max(sparks, floor.sparks.all.length);
  });
  assert.deepEqual([fewest, sparks], [FEWEST_DANCERS, MOST_SPARKS]);
});

test("each invitation adds a dancer, after the solution if there is one", () => {
  const floor = new Floor(7, WIDE);
  for (let count = 0; count < 3; count++) floor.invite();
  assert.equal(run(floor, 1.4).dancers.length, 15);
  floor.pose();
  floor.invite();
  while (floor.solution) assert.equal(run(floor, STEP).dancers.length, 15);
  assert.equal(run(floor, STEP).dancers.length, 16);
});

test("under a flood of tasks, a wild pointer and resizing, all stay on the floor and within the bound", () => {
  const [floor, random] = [new Floor(8, WIDE), new Random(9)];
  let most = 0;
  run(floor, 60, () => {
    for (let count = 0; count < 5; count++) floor.invite();
    floor.point({ ...random.pick(floor.dancers) });
    if (random.between(0, 5) < STEP) floor.reshape(random.between(0.3, 4));
    most = Math.max(most, floor.dancers.length);
    for (const { x, y, tilt } of floor.solution ? [] : floor.dancers)
      assert.ok(x > 0 && x < floor.width && y > 0 && y < floor.height && Number.isFinite(tilt));
  });
  assert.equal(most, MOST_DANCERS);
  assert.equal(run(floor, 4).pointer, undefined);
});

test("every kind is on the floor, has a look of her own, and reacts to the pointer", () => {
  const { dancers } = new Floor(10, WIDE);
  assert.equal(new Set(dancers.map(({ tone, size }) => `${tone} ${size}`)).size, KINDS.length);
  for (const Kind of KINDS) {
    const [calm, teased] = [solo(Kind, 2), solo(Kind, 2, { pointer: [-1, 1] })];
    assert.ok(distance(calm.end, teased.end) > 0.5, Kind.name);
  }
});

test("a huntress closes in, and a wallflower flees", () => {
  const gapAfter = (Kind, Other) => {
    const { end, floor } = solo(Kind, 1.5, { others: [[Other, -2, 0]] });
    return distance(end, floor.dancers[1]);
  };
  assert.ok(gapAfter(Huntress, Wallflower) < 1);
  assert.ok(gapAfter(Wallflower, Huntress) > 3);
});

test("a waltzer circles her partner", () => {
  const { path, floor } = solo(Waltzer, 12, { others: [[Waltzer, 2, 0]] });
  const partner = floor.dancers[1];
  assert.ok(path.every((place) => distance(place, partner) > 0.8 && distance(place, partner) < 4));
  assert.equal(new Set(path.map(({ x, y }) => `${x > partner.x} ${y > partner.y}`)).size, 4);
});

test("a purist dashes only along rows, columns and diagonals, and rests between", () => {
  const { path } = solo(Purist, 20);
  const speed = ({ vx, vy }) => Math.hypot(vx, vy);
  const eighths = path.filter((at) => speed(at) > 3).map(({ vx, vy }) => (4 * Math.atan2(vy, vx)) / Math.PI);
  assert.ok(eighths.every((eighth) => Math.abs(eighth - Math.round(eighth)) < 0.02));
  assert.ok(new Set(eighths.map(Math.round)).size > 3);
  assert.ok(path.filter((at) => speed(at) < 0.5).length > path.length / 4);
});

test("an acrobat keeps leaping, and turns over", () => {
  const { path, floor } = solo(Acrobat, 60);
  const late = path.slice(path.length / 2);
  assert.ok(late.some(({ y }) => y < floor.height / 2) && late.some(({ y }) => y > floor.height - 1));
  assert.ok(late.some(({ tilt }) => Math.cos(tilt) < -0.9));
});
