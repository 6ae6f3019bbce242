// The gallery, every example's page, and what a page does when things go wrong.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";

import { PNG } from "pngjs";

import { BUILD, MESA, PHONE, ROOT, difference, ended, frames, launch, screenshot, started } from "./browser.js";
import { playOnDesktop, replayOf } from "./desktop.js";

const SITE = join(BUILD, "site");
const EXAMPLES = readdirSync(join(ROOT, "examples")).filter((name) => name.endsWith(".c")).map((c) => c.slice(0, -2));
const PORTRAIT = { ...PHONE, viewport: { width: 390, height: 760 } };

let browser;
before(async () => (browser = await launch(BUILD, MESA)));
after(() => browser.close());

async function withPage(device, action) {
  const page = await browser.newPage(device);
  await action(page);
  await page.context().close();
}

test("the gallery has a picture of each game and example, and fits a phone", async () => {
  for (const device of [{ viewport: { width: 1280, height: 800 } }, PORTRAIT]) {
    await withPage(device, async (page) => {
      await page.goto("site/index.html");
      const links = await page.$$eval("li a", (all) => Promise.all(all.map(async (link) => {
        const picture = Object.assign(link.querySelector("img"), { loading: "eager" });
        await picture.decode();
        return link.getAttribute("href").split("/")[0];
      })));
      assert.deepEqual(links.sort(), [...readdirSync(join(ROOT, "games")), ...EXAMPLES].sort());
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), device.viewport.width);
      await screenshot(page, `gallery-${device.viewport.width}`, { fullPage: !device.isMobile });
    });
  }
});

// WebGL and OpenGL may differ along edges and in filtering, which a missing or wrong object far exceeds.
for (const name of EXAMPLES.filter((each) => each !== "sprites-and-text")) {
  test(`example ${name} draws what it draws on the desktop`, async () => {
    const script = "30 end\n";
    const run = await browser.run(`site/${name}`, replayOf(script, "--screenshot", "end.png"), ["end.png"]);
    assert.equal(run.status, 0, run.detail);
    assert.deepEqual(run.problems, []);
    const { picture } = playOnDesktop(`example-${name}`, script);
    const different = difference(PNG.sync.read(run.files["end.png"]), picture, 24);
    assert.ok(different < 0.01, `${different} of the pixels differ`);
  });
}

test("a .spritefont's family is warned of, since a page has no system fonts", () => withPage(PORTRAIT, async (page) => {
  await page.goto("site/sprites-and-text/index.html");
  await started(page);
  await screenshot(page, "no-system-fonts");
  assert.ok(page.problems.length > 0);
  for (const problem of page.problems) assert.match(problem, /put the file of "DejaVu Serif" in the content folder/);
}));

test("an example's page shows its controls and its source", async () => {
  for (const device of [{ viewport: { width: 1440, height: 800 } }, PORTRAIT]) {
    await withPage(device, async (page) => {
      await page.goto("site/platformer/index.html");
      await started(page);
      assert.match(await page.textContent("#controls"), /Space/);
      assert.equal(await page.textContent("aside pre"), readFileSync(join(ROOT, "examples", "platformer.c"), "utf8"));
      await screenshot(page, `example-${device.viewport.width}`);
    });
  }
});

test("downloads are small", (context) => {
  const gzipped = (name) => readdirSync(join(SITE, name)).filter((file) => file !== "picture.jpg")
    .reduce((sum, file) => sum + gzipSync(readFileSync(join(SITE, name, file))).length, 0);
  const smallest = Math.min(...EXAMPLES.map(gzipped));
  context.diagnostic(`smallest example ${smallest}, RPG ${gzipped("rpg")}, Ringfall ${gzipped("fps")} bytes`);
  assert.ok(smallest < 400_000 && gzipped("rpg") < 3_000_000);
});

test("the button makes the game fill the screen", () => withPage(PHONE, async (page) => {
  await page.goto("site/top-down/index.html");
  await started(page);
  const size = () => page.$eval("#canvas", (canvas) => [canvas.width / canvas.height, canvas.clientHeight]);
  assert.ok((await size())[1] < PHONE.viewport.height);
  await page.click("#full-screen");
  await page.waitForFunction(() => document.fullscreenElement);
  await frames(page, 5);
  assert.deepEqual(await size(), [PHONE.viewport.width / PHONE.viewport.height, PHONE.viewport.height]);
}));

async function assertExplained(page, pattern, picture) {
  assert.equal((await ended(page)).status, 1);
  assert.match(await page.innerText("#cover"), pattern);
  if (picture) await screenshot(page, picture);
}

test("no WebGL 2 is explained", async () => {
  const without = await launch(BUILD, ["--disable-webgl2"]);
  const page = await without.newPage();
  await page.goto("site/rpg/index.html");
  await assertExplained(page, /needs WebGL 2/, "no-webgl").finally(without.close);
});

for (const file of ["game.js", "game.wasm", "content.data"]) {
  test(`a failed download of ${file} is explained`, () => withPage(PORTRAIT, async (page) => {
    await page.route(`**/${file}`, (route) => route.fulfill({ status: 404 }));
    await page.goto("site/rpg/index.html");
    await assertExplained(page, new RegExp(`could not be downloaded[^]*${file}`), "failed-download");
  }));
}

test("a download that is cut short is explained", () => withPage(PORTRAIT, async (page) => {
  const body = readFileSync(join(SITE, "rpg", "content.data")).subarray(0, 5000);
  await page.route("**/content.data", (route) => route.fulfill({ body }));
  await page.goto("site/rpg/index.html");
  await assertExplained(page, /could not be downloaded/);
}));

test("the progress bar shows how much has come", () => withPage(PORTRAIT, async (page) => {
  await page.route("**/game.wasm", () => {});
  await page.goto("site/rpg/index.html");
  await page.waitForFunction(() => document.getElementById("progress").position > 0);
  assert.ok(await page.$eval("#progress", (bar) => bar.position < 1 && bar.checkVisibility()));
  await screenshot(page, "progress");
}));

test("a fatal error is shown as text", () => withPage(PORTRAIT, async (page) => {
  await page.addInitScript(() => (window.manxRun = { args: ["<b>nowhere</b>"] }));
  await page.goto("site/fps/index.html");
  await assertExplained(page, /stopped because of an error[^]*<b>nowhere<\/b>/, "fatal-error");
}));

test("a lost WebGL context is explained", () => withPage(PORTRAIT, async (page) => {
  await page.goto("site/lighting/index.html");
  await started(page);
  await page.$eval("#canvas", (canvas) => canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await assertExplained(page, /WebGL|graphics/, "lost-context");
}));
