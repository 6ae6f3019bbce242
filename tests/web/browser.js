// What the browser tests share: Chromium, a server on loopback, and ways to run and watch a page.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BUILD = join(ROOT, "build-web");

export const DESKTOP = { viewport: { width: 960, height: 600 } };
export const PHONE = { viewport: { width: 800, height: 370 }, isMobile: true, hasTouch: true, deviceScaleFactor: 2 };

// Flags with which Chromium draws through Mesa. Its own SwiftShader places vertices only to a sixteenth of a pixel.
export const MESA = ["--use-angle=gl-egl", "--ignore-gpu-blocklist"];

const TYPES = {
  ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".jpg": "image/jpeg", ".svg": "image/svg+xml",
};
const PATIENCE = 300_000; // milliseconds; only a hang waits this long

/** Serves a folder as the plainest host would: no special headers, and no type for WebAssembly. */
export async function serve(folder) {
  const server = createServer(async (request, response) => {
    const path = normalize(decodeURIComponent(new URL(request.url, "http://localhost").pathname));
    const body = await readFile(join(folder, path)).catch(() => null);
    response.statusCode = body ? 200 : 404;
    response.setHeader("Content-Type", TYPES[extname(path)] ?? "application/octet-stream");
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

/** Chromium from MANX_CHROMIUM or the path, unable to reach anything but loopback. */
export async function launch(folder = BUILD, flags = []) {
  const address = await serve(folder);
  const search = "command -v chromium || command -v chromium-browser || command -v google-chrome";
  const browser = await chromium.launch({
    executablePath: process.env.MANX_CHROMIUM ?? execFileSync("sh", ["-c", search], { encoding: "utf8" }).trim(),
    args: [
      "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--mute-audio", "--disable-quic",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", ...flags,
    ],
  });

  /** A tab with storage of its own. `page.problems` gathers what it logs as errors. */
  async function newPage(device = DESKTOP) {
    const page = await (await browser.newContext({ ...device, baseURL: address })).newPage();
    page.setDefaultTimeout(PATIENCE);
    page.problems = [];
    page.on("pageerror", (error) => page.problems.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error" || /INVALID_|GL_ERROR/.test(message.text())) page.problems.push(message.text());
    });
    return page;
  }

  let runner; // one tab serves every run, since opening one costs more than most runs do

  /** Runs a page to its end with `window.manxRun`, and reads back the files named in `outputs`. */
  async function run(folder, manxRun, outputs = []) {
    const page = (runner ??= await newPage());
    page.problems = [];
    const script = await page.addInitScript((json) => (window.manxRun = JSON.parse(json)), JSON.stringify(manxRun));
    await page.goto(`${folder}/index.html`);
    await script.dispose();
    const result = await ended(page);
    const files = {};
    for (const name of result.status === 0 ? outputs : []) files[name] = await readFromPage(page, name);
    const detail = await page.textContent("#detail");
    return { ...result, files, detail, problems: page.problems };
  }

  async function closePages() {
    runner = undefined;
    await Promise.all(browser.contexts().map((context) => context.close()));
  }

  return { newPage, run, closePages, close: () => browser.close() };
}

export async function readFromPage(page, path) {
  const text = await page.evaluate((name) => {
    return btoa(Array.from(window.manxModule.FS.readFile(name), (byte) => String.fromCharCode(byte)).join(""));
  }, path);
  return Buffer.from(text, "base64");
}

export async function ended(page) {
  await page.waitForFunction(() => window.manxResult, null, { polling: 50 });
  return page.evaluate(() => window.manxResult);
}

/** Waits for the first frame, and throws what the page says if it ends instead. */
export async function started(page) {
  await page.waitForFunction(() => document.getElementById("cover").hidden || window.manxResult);
  if (await page.evaluate(() => window.manxResult)) throw new Error(await page.innerText("#cover"));
}

export function frames(page, count) {
  return page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);
}

/** Saves a picture in build-web/screenshots, for a person to look at, and returns its pixels. */
export async function screenshot(target, name, options = {}) {
  mkdirSync(join(BUILD, "screenshots"), { recursive: true });
  return PNG.sync.read(await target.screenshot({ path: join(BUILD, "screenshots", `${name}.png`), ...options }));
}

/** The fraction of pixels in which two pictures of one size differ by more than `tolerance` in some colour. */
export function difference(a, b, tolerance) {
  let count = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    count += [0, 1, 2].some((channel) => Math.abs(a.data[at + channel] - b.data[at + channel]) > tolerance);
  }
  return count / (a.width * a.height);
}
