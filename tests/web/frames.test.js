// Every reference frame, drawn by xna-frame in Chromium and compared within its own tolerance.
import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { PNG } from "pngjs";

import { BUILD, MESA, ROOT, launch } from "./browser.js";

const CONFORMANCE = join(ROOT, "..", "shared", "conformance");
const FRAMES = join(CONFORMANCE, "frames");

/** The case's file, and each file that one of its strings names. */
function filesOf(name) {
  const files = {};
  const add = (path) => {
    const file = join(FRAMES, path);
    if (existsSync(file) && statSync(file).isFile()) files[join("/cases/frames", path)] = [...readFileSync(file)];
  };
  add(name);
  JSON.parse(readFileSync(join(FRAMES, name), "utf8"), (key, value) => {
    if (typeof value === "string" && value.length < 200) add(value);
    return value;
  });
  return files;
}

function compare({ tolerance, compare: channels }, got, want) {
  assert.deepEqual([got.width, got.height], [want.width, want.height]);
  const mayDiffer = (x, y) => tolerance.within?.some(([l, t, w, h]) => x >= l && y >= t && x < l + w && y < t + h);
  const misses = { pixels: 0, outside: 0, worst: 0 };
  for (let i = 0; i < got.width * got.height; i++) {
    let error = 0;
    for (let c = 0; c < channels.length; c++) {
      error = Math.max(error, Math.abs(got.data[4 * i + c] - want.data[4 * i + c]));
    }
    if (error <= tolerance.channel) continue;
    misses.pixels++;
    misses.outside += mayDiffer(i % got.width, Math.floor(i / got.width)) === false;
    misses.worst = Math.max(misses.worst, error);
  }
  assert.ok(misses.pixels <= tolerance.pixels && misses.outside === 0, JSON.stringify({ misses, tolerance }));
}

describe("reference frames", { skip: !existsSync(FRAMES) && "../shared is absent" }, () => {
  let browser;
  before(async () => (browser = await launch(BUILD, MESA)));
  after(() => browser.close());

  const names = readdirSync(FRAMES).filter((name) => name.endsWith(".json"));
  assert.ok(names.length > 0);
  for (const name of names) {
    test(name, async () => {
      const manxRun = { args: [`/cases/frames/${name}`, "/frame.png"], files: filesOf(name), noState: true };
      const { status, detail, files, problems } = await browser.run("web/xna-frame", manxRun, ["/frame.png"]);
      assert.equal(status, 0, detail);
      assert.deepEqual(problems, []);
      const want = PNG.sync.read(readFileSync(join(FRAMES, name.replace(/json$/, "png"))));
      compare(JSON.parse(readFileSync(join(FRAMES, name), "utf8")), PNG.sync.read(files["/frame.png"]), want);
    });
  }
});
