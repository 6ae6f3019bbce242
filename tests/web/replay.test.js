// A recording ends in the same state, to the bit, in the browser and on this machine.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { BUILD, MESA, ROOT, launch } from "./browser.js";
import { playOnDesktop, replayOf } from "./desktop.js";

let browser;
before(async () => (browser = await launch(BUILD, MESA)));
after(() => browser.close());

async function replay(name, script) {
  const { status, state, detail, problems } = await browser.run(`site/${name}`, replayOf(script));
  assert.equal(status, 0, detail);
  assert.deepEqual(problems, []);
  assert.deepEqual(state, playOnDesktop(`manx-${name}`, script).state);
  return state;
}

for (const name of ["fps", "rpg", "retro"]) {
  test(`${name}'s playthrough is won`, async () => {
    const state = await replay(name, readFileSync(join(ROOT, "games", name, "playthrough.input"), "utf8"));
    assert.equal(state.outcome, "won");
  });
}

const WANDER = "0 key W down\n20 mouse move 133 7\n90 key Space down\n95 key Space up\n150 key D down\n600 end\n";
for (const key of [1, 2, 3, 4]) {
  test(`physics scene ${key}`, () => replay("physics", `0 key ${key} down\n${WANDER}`));
}
test("cameras", () => replay("cameras", `0 key 3 down\n${WANDER}`));

test("a script also plays in real time, with only the documented flags", async () => {
  const script = "0 key D down\n30 end\n";
  const { state } = await browser.run("site/top-down", { ...replayOf(script), args: ["--input", "in.input"] });
  assert.deepEqual(state, playOnDesktop("example-top-down", script).state);
});

test("the benchmark's contenders draw the same picture", async () => {
  const { status, detail } = await browser.run("web/manx-bench", { args: ["--check"], noState: true });
  assert.equal(status, 0, detail);
});
