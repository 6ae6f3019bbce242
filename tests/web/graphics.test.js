// The C tests of the graphics layer, in Chromium. One fails if it does, or if WebGL complains of any call.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { BUILD, MESA, ended, launch } from "./browser.js";

describe("graphics tests", () => {
  let browser;
  before(async () => (browser = await launch(BUILD, MESA)));
  after(() => browser.close());

  const names = readdirSync(join(BUILD, "web")).filter((name) => name.startsWith("test-graphics-"));
  assert.ok(names.length > 0);
  for (const name of names) {
    test(name, async () => {
      const page = await browser.newPage();
      await page.addInitScript(() => (window.manxRun = { args: [], noState: true }));
      await page.goto(`web/${name}/index.html`);
      const { status } = await ended(page);
      await page.context().close();
      assert.equal(status, 0, page.problems.join("\n"));
      // The rest is what the tests log on purpose.
      assert.deepEqual(page.problems.filter((problem) => /INVALID_|GL_ERROR/.test(problem)), []);
    });
  }
});
