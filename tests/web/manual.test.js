// The manual and the reference as a reader meets them. scripts/check_docs.py follows every link.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after, before, test } from "node:test";

import { PHONE, ROOT, launch, screenshot } from "./browser.js";

const PORTRAIT = { ...PHONE, viewport: { width: 390, height: 760 } };

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

for (const device of [{ viewport: { width: 1280, height: 800 } }, PORTRAIT]) {
  const { width } = device.viewport;
  test(`links lead from the gallery through the manual to a declaration, ${width} pixels wide`, async () => {
    const page = await browser.newPage(device);
    async function follow(link, address, picture) {
      await page.locator(link).first().click();
      await page.waitForURL(`**/site/${address}`);
      assert.ok(await page.$$eval("main img:not([loading])", (all) => all.every((image) => image.naturalWidth > 0)));
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
      if (picture) await screenshot(page, `${picture}-${width}`);
    }
    await page.goto("site/index.html");
    await follow("header a:text('Manual')", "manual/index.html", "manual");
    await follow("#site-contents a:text('A sector engine')", "manual/tutorials/retro-engine.html", "tutorial");
    await follow("pre a:text-is('mx_vec2_dot')", "reference/math.html#mx_vec2_dot", "reference");
    await follow("header a:text('Games')", "index.html");
    assert.deepEqual(page.problems, []);
    await page.context().close();
  });
}

test("what looks like markup stays text", async () => {
  const page = await browser.newPage();
  await page.goto("site/manual/data.html");
  assert.match(await page.textContent("main"), /List<T>[^]*Night\.xml:7: <Tint>/);
  for (const name of ["content/star-catcher/Night.xml", "star-catcher.c"]) {
    const address = basename(name);
    await page.goto("site/manual/coming-from-xna.html");
    await page.click(`main a:text-is('${address}')`);
    await page.waitForURL(`**/${address}.html`);
    const source = readFileSync(join(ROOT, "docs", "samples", name), "utf8");
    assert.equal(await page.textContent("main pre"), source.replaceAll("\r\n", "\n"));
  }
});
