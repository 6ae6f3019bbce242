// Each game, played by real key, mouse and touch events.
import assert from "node:assert/strict";
import { after, before, test as testOnce } from "node:test";

import { BUILD, MESA, PHONE, ended, frames, launch, readFromPage, screenshot, started } from "./browser.js";
import { playOnDesktop } from "./desktop.js";

const SMALL_DESKTOP = { viewport: { width: 800, height: 560 } };

let browser;
before(async () => (browser = await launch(BUILD, MESA)));
after(() => browser.close());

/** Real input and the pointer lock come in the browser's own time, so a failure is printed and gets one more try. */
function test(name, play) {
  testOnce(name, async (context) => {
    try {
      await play();
    } catch (error) {
      context.diagnostic(`the first try failed: ${error.stack}`);
      await browser.closePages();
      await play();
    }
  });
}

/** Runs in each page. A frame counts as a sixtieth of a second however long it took, so a slow machine plays alike. */
function prepare(args) {
  window.manxRun = { args: ["--record", "run.input", ...args] };
  const real = window.requestAnimationFrame;
  let last = 0, count = 0;
  window.requestAnimationFrame = (callback) => real((time) => {
    count += time !== last;
    last = time;
    callback(count * 1000 / 60);
  });
}

async function open(name, device = SMALL_DESKTOP, args = []) {
  const page = await browser.newPage(device);
  await page.context().addInitScript(prepare, args);
  await page.goto(`site/${name}/index.html`);
  await started(page);
  await frames(page, 3);
  return Object.assign(page, { program: `manx-${name}`, args });
}

async function reload(page) {
  await page.reload();
  await started(page);
  await frames(page, 3);
}

/** Ends the game. What it recorded must give the same state on the desktop. */
async function close(page) {
  await page.evaluate(() => window.manxModule.manxClose());
  const { status, state } = await ended(page);
  assert.equal(status, 0, await page.innerText("#cover"));
  assert.deepEqual(page.problems, []);
  assert.deepEqual(state, playOnDesktop(page.program, await readFromPage(page, "run.input"), page.args).state);
  await page.context().close();
  return state;
}

async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await frames(page, 3);
  }
}

async function hold(page, key, count) {
  await page.keyboard.down(key);
  await frames(page, count);
  await page.keyboard.up(key);
  await frames(page, 2);
}

/** A place on the canvas, from fractions of its size. */
async function place(page, x, y) {
  const box = await page.locator("#canvas").boundingBox();
  return { x: box.x + x * box.width, y: box.y + y * box.height };
}

async function click(page, x, y) {
  const at = await place(page, x, y);
  await page.mouse.move(at.x, at.y);
  await frames(page, 2);
  await page.mouse.down();
  await frames(page, 2);
  await page.mouse.up();
  await frames(page, 3);
}

/** Puts a finger down, slides it, keeps it there for some frames, and lifts it. */
async function touch(page, from, to = from, count = 2, picture = null) {
  const session = await page.context().newCDPSession(page);
  const send = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await send("touchStart", [await place(page, ...from)]);
  await frames(page, 2);
  await send("touchMove", [await place(page, ...to)]);
  await frames(page, count);
  if (picture) await screenshot(page, picture);
  await send("touchEnd", []);
  await frames(page, 3);
}

const start = (name, script = "") => playOnDesktop(`manx-${name}`, `${script}5 end\n`).state;

/** The browser grants the lock in its own time, and may report no distance for the first move after that. */
async function locked(page) {
  await page.waitForFunction(() => document.pointerLockElement !== null, null, { timeout: 30_000 });
  const at = await place(page, 0.45, 0.6);
  await page.mouse.move(at.x, at.y);
  await frames(page, 2);
}

test("Ringfall: walking, looking and firing, and a rebound key after a reload", async () => {
  const page = await open("fps");
  await screenshot(page, "fps-title");
  await press(page, "ArrowDown", "ArrowDown", "Enter");
  await press(page, "ArrowUp", "ArrowUp", "Enter", "Enter", "KeyI", "Escape", "Escape");
  await reload(page);
  await click(page, 0.5, 0.69);
  await click(page, 0.5, 0.69);
  await locked(page);
  await click(page, 0.6, 0.73);
  await hold(page, "KeyI", 12);
  await screenshot(page, "fps");
  const state = await close(page);
  const first = start("fps", "1 key Enter down\n");
  assert.equal(state.screen, "play");
  assert.notDeepEqual(state.position, first.position);
  assert.ok(state.ammo < first.ammo);
  assert.notEqual(state.yaw, first.yaw);
});

test("The Last Ember: a save made just before the tab closes is there in the next", async () => {
  const page = await open("rpg");
  await screenshot(page, "rpg-title");
  await press(page, "Enter");
  await hold(page, "ArrowRight", 20);
  await screenshot(page, "rpg");
  await press(page, "Escape", "ArrowDown", "ArrowDown", "ArrowDown", "Enter", "Enter");
  const next = Object.assign(await page.context().newPage(), { program: page.program, problems: page.problems });
  await page.close();

  await next.goto("site/rpg/index.html");
  await started(next);
  await press(next, "ArrowDown", "Enter", "Enter");
  const state = await close(next);
  assert.equal(state.screen, "play");
  assert.ok(state.position[0] > start("rpg").position[0]);
});

test("Temple at Dusk: losing the pointer pauses", async () => {
  const page = await open("retro");
  await hold(page, "KeyW", 10);
  await click(page, 0.5, 0.5);
  await locked(page);
  await click(page, 0.6, 0.5);
  await screenshot(page, "retro");
  await page.evaluate(() => document.exitPointerLock());
  await frames(page, 5);
  const state = await close(page);
  assert.notDeepEqual(state.position, start("retro").position);
  assert.ok(state.angle !== start("retro").angle && state.in_menu);
});

test("the cameras: a key picks one, and the wheel and a drag move it", async () => {
  const page = await open("cameras");
  await press(page, "Digit3");
  await page.mouse.move(300, 200);
  await page.mouse.wheel(0, 300);
  await frames(page, 5);
  await screenshot(page, "cameras");
  const state = await close(page);
  const unmoved = start("cameras", "0 key 3 down\n");
  assert.equal(state.camera, unmoved.camera);
  assert.notDeepEqual(state.position, unmoved.position);
});

test("the physics scenes", async () => {
  const page = await open("physics");
  await click(page, 0.5, 0.5);
  await screenshot(page, "physics");
  await press(page, "Digit5");
  await screenshot(page, "physics-missing-scene");
  await press(page, "Digit2");
  assert.equal((await close(page)).scene, start("physics", "0 key 2 down\n").scene);
});

const STICK = [0.107, 0.66], STICK_UP = [0.107, 0.4], STICK_RIGHT = [0.2, 0.66], FIRST_BUTTON = [0.927, 0.67];
const FIRST_OF_SIX_SHORTCUTS = [0.362, 0.08];

test("Ringfall on a phone", async () => {
  const page = await open("fps", PHONE);
  await touch(page, [0.5, 0.76]);
  await touch(page, STICK, STICK_UP, 8, "fps-phone");
  await touch(page, [0.5, 0.5], [0.6, 0.5]);
  const first = start("fps", "1 key Enter down\n");
  await touch(page, FIRST_BUTTON);
  const state = await close(page);
  assert.notDeepEqual(state.position, first.position);
  assert.ok(state.ammo < first.ammo && state.yaw !== first.yaw);
});

test("The Last Ember on a phone", async () => {
  const page = await open("rpg", PHONE);
  await touch(page, FIRST_BUTTON);
  await touch(page, STICK, STICK_RIGHT, 12, "rpg-phone");
  const state = await close(page);
  assert.ok(state.screen === "play" && state.position[0] > start("rpg").position[0]);
});

for (const name of ["retro", "cameras", "physics"]) {
  test(`${name} on a phone`, async () => {
    // This skips retro's menu, which is longer on a desktop that has Freedoom.
    const page = await open(name, PHONE, name === "retro" ? ["--map", "temple"] : []);
    await touch(page, FIRST_OF_SIX_SHORTCUTS);
    await touch(page, STICK, STICK_UP, 8, `${name}-phone`);
    const state = await close(page);
    if (state.position) assert.notDeepEqual(state.position, start(name, "0 key 1 down\n").position);
    if (state.camera) assert.equal(state.camera, start(name, "0 key 1 down\n").camera);
  });
}
