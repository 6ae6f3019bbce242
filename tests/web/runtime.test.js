// The loop, devices and saves in a browser, as probe/probe.c sees them.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { isDeepStrictEqual } from "node:util";

import { BUILD, DESKTOP, PHONE, ended, frames, launch, screenshot, started } from "./browser.js";

const PROBE = "web/test-web-probe";
const PATIENCE_FRAMES = 600;
const LIMIT = { timeout: 120_000 }; // only a hang takes this long

let browser;
before(async () => (browser = await launch(BUILD, ["--autoplay-policy=document-user-activation-required"])));
after(() => browser.close());

async function open(page, ...args) {
  await page.addInitScript((given) => (window.manxRun = { args: given }), args);
  await page.goto(`${PROBE}/index.html`);
  await started(page);
}

/** A test of the running probe, which may log no error unless `action` takes it out of `page.problems`. */
function probe(name, { device = DESKTOP, args = [], prepare = () => {} }, action) {
  test(name, LIMIT, async (context) => {
    const page = await browser.newPage(device);
    context.after(() => page.context().close());
    await page.addInitScript(prepare);
    await open(page, ...args);
    await action(page);
    assert.deepEqual(page.problems, []);
  });
}

const seen = (page) => page.evaluate(() => {
  return JSON.parse(window.manxModule.FS.readFile("/seen.json", { encoding: "utf8" }));
});

/** Waits until the probe sees these values. */
async function sees(page, wanted) {
  let got;
  for (let frame = 0; frame < PATIENCE_FRAMES && !isDeepStrictEqual(got, wanted); frame += 2) {
    await frames(page, 2);
    const all = await seen(page);
    got = Object.fromEntries(Object.keys(wanted).map((key) => [key, all[key]]));
  }
  assert.deepEqual(got, wanted);
}

/** Presses keys an Update apart, so that the probe lists them in order. */
async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    const { updates } = await seen(page);
    while ((await seen(page)).updates === updates) await frames(page, 1);
  }
}

/** Gives the canvas a box of its own, in which a 200x100 picture is doubled, with 50 pixels above it. */
const placeCanvas = (page) => page.$eval("#canvas", (canvas) => {
  canvas.style.cssText += "position:fixed;left:0;top:0;width:400px;height:300px;z-index:9";
});

const isLocked = (page, wanted) => page.waitForFunction((on) => Boolean(document.pointerLockElement) === on, wanted);

test("main goes on after mx_game_run, with its local variables", async () => {
  assert.equal((await browser.run(PROBE, { args: ["count", "--frames", "12"] })).status, 12);
  assert.equal((await browser.run(PROBE, { args: ["count", "--headless", "--frames", "77"] })).status, 77);
  const wrong = await browser.run(PROBE, { args: ["--frames", "many"] });
  assert.equal(wrong.status, 2);
  assert.match(wrong.detail, /^--frames needs a whole number/);
});

probe("an endless headless run leaves the page able to end it", { args: ["--headless"] }, async (page) => {
  await page.evaluate(() => window.manxModule.manxClose());
  const { status, state } = await ended(page);
  assert.ok(status === 0 && state.updates > 0);
});

/** Replaces the display's frames with those that `window.showFrames(count, milliseconds)` gives. */
function takeOverFrames() {
  const real = window.requestAnimationFrame;
  let waiting = null, now = 0;
  window.requestAnimationFrame = (callback) => {
    return waiting ? waiting.push(callback) : real((time) => callback((now = time)));
  };
  window.showFrames = async (count, interval) => {
    waiting ??= [];
    while (waiting.length === 0) await new Promise(real);
    for (let i = 0; i < count; i++) {
      now += interval;
      for (const callback of waiting.splice(0)) callback(now);
      while (waiting.length === 0) await new Promise((resolve) => setTimeout(resolve));
    }
  };
}

const setHidden = (page, hidden) => page.evaluate((value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}, hidden);

probe("the step is fixed at any frame rate, and hidden time is dropped", { prepare: takeOverFrames }, async (page) => {
  const updatesIn = async (count, interval) => {
    const { updates } = await seen(page);
    await page.evaluate((given) => window.showFrames(...given), [count, interval]);
    return (await seen(page)).updates - updates;
  };
  await updatesIn(2, 1000 / 60);
  for (const rate of [60, 144, 30]) assert.ok(Math.abs((await updatesIn(rate, 1000 / rate)) - 60) <= 1, `${rate} Hz`);
  assert.ok((await updatesIn(1, 60_000)) >= 29, "a stall is caught up, for half a second");
  await setHidden(page, true);
  await setHidden(page, false);
  assert.equal(await updatesIn(1, 60_000), 1);
});

probe("keys are known by place, and labelled by the layout", {}, async (page) => {
  await press(page, "KeyW", "Space", "ShiftRight", "Numpad7", "Slash", "F2", "ArrowLeft", "Tab");
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyQ", key: "a" }); // a French keyboard
  await sees(page, { keys: "W Space RightShift NumPad7 OemQuestion F2 Left Tab Q=A ", text: "" });
  assert.equal(await page.evaluate(() => document.activeElement.id), "canvas");
});

probe("the clipboard is set, and is read when the player pastes", {}, async (page) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await press(page, "c");
  await page.waitForFunction(() => document.querySelector("canvas").style.cursor === "pointer");
  while ((await page.evaluate(() => navigator.clipboard.readText())) !== "Zoë\nand me") await frames(page, 1);
  await page.evaluate(() => navigator.clipboard.writeText("猫"));
  await press(page, "Control+v");
  await sees(page, { clipboard: "猫" });
  await page.evaluate(() => navigator.clipboard.writeText("in a field"));
  await press(page, "2", "Control+v");
  await sees(page, { clipboard: "in a field", text: "" });
});

probe("text comes from keys, input methods and a phone's keyboard", {}, async (page) => {
  await press(page, "Digit2");
  await page.keyboard.type("Zoe ");
  await page.keyboard.insertText("é😀");
  const session = await page.context().newCDPSession(page);
  await session.send("Input.imeSetComposition", { text: "にほん", selectionStart: 3, selectionEnd: 3 });
  await sees(page, { text: "Zoe é😀", composition: "にほん" });
  await session.send("Input.insertText", { text: "日本" });
  await sees(page, { text: "Zoe é😀日本", composition: "" });
  await page.evaluate(() => document.execCommand("delete"));
  await frames(page, 4);
  assert.match((await seen(page)).keys, /Back $/);
});

probe("the mouse is in the pixels of a scaled picture", {}, async (page) => {
  await placeCanvas(page);
  await page.mouse.move(100, 150);
  await page.mouse.down({ button: "right" });
  await page.mouse.wheel(200, -100);
  await sees(page, { size: [200, 100], mouse: [50, 50], buttons: ["Right"], wheel: 120, wheelX: 240 });
  const picture = await screenshot(page, "probe", { clip: { x: 0, y: 0, width: 400, height: 300 } });
  const red = (x, y) => picture.data[4 * (y * picture.width + x)];
  assert.deepEqual([red(200, 45) === 255, red(2, 52), red(397, 247), red(200, 255) === 255], [false, 255, 255, false]);
  await page.mouse.move(500, 150);
  await page.mouse.up({ button: "right" });
  await sees(page, { mouse: [250, 50], buttons: [] });
});

const moveLocked = (page, movementX, movementY) => page.$eval("#canvas", (canvas, movement) => {
  canvas.dispatchEvent(new MouseEvent("mousemove", { bubbles: true, ...movement }));
}, { movementX, movementY });

probe("a relative mouse locks the pointer, and losing it is an Escape", {}, async (page) => {
  await press(page, "Digit1");
  await isLocked(page, true);
  await frames(page, 4);
  const { moved } = await seen(page);
  await moveLocked(page, 5000, -7);
  await sees(page, { moved: [moved[0] + 5000, moved[1] - 7] });
  await press(page, "Digit1");
  await isLocked(page, false);
  await press(page, "Digit1");
  await isLocked(page, true);
  await page.evaluate(() => document.exitPointerLock());
  await sees(page, { keys: "D1 D1 D1 Escape " });
});

probe("putting a hidden pointer back in each Update works as in XNA", {}, async (page) => {
  await press(page, "Digit8", "Space");
  await isLocked(page, true);
  await frames(page, 4);
  const { moved } = await seen(page);
  await moveLocked(page, 900, 3);
  await sees(page, { moved: [moved[0] + 900, moved[1] + 3], mouse: [100.5, 50] });
});

probe("a phone's fingers are touches", { device: PHONE }, async (page) => {
  await placeCanvas(page);
  await sees(page, { touchInUse: true });
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x: 100, y: 150, id: 7 });
  await touch("touchStart", { x: 100, y: 150, id: 7 }, { x: 300, y: 70, id: 3 });
  await touch("touchMove", { x: 160, y: 150, id: 7 }, { x: 300, y: 70, id: 3 });
  await sees(page, { touches: [[80, 50], [150, 10]], buttons: ["Left"], mouse: [80, 50] });
  await touch("touchEnd");
  await press(page, "KeyA");
  await sees(page, { touches: [], buttons: [], touchInUse: false });
});

function inventPad() {
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
  const vibrationActuator = { playEffect: async (kind, effect) => (window.effect = effect) };
  window.pad = { index: 2, connected: false, buttons, axes: [0, 0, 0, 0], vibrationActuator };
  navigator.getGamepads = () => [null, null, window.pad.connected ? window.pad : null];
}

probe("a pad takes the first slot, and rumbles", { prepare: inventPad }, async (page) => {
  await page.evaluate(() => {
    Object.assign(window.pad, { connected: true, axes: [0, -1, 0, 0] });
    window.pad.buttons[9].pressed = true;
    window.pad.buttons[7].value = 1;
  });
  await sees(page, { pad: true, padStart: true, stickAndTrigger: [1, 1] });
  await press(page, "Digit7");
  const { strongMagnitude, weakMagnitude } = await page.evaluate(() => window.effect);
  assert.deepEqual([strongMagnitude, weakMagnitude], [1, 0.5]);
  await page.evaluate(() => (window.pad.connected = false));
  await sees(page, { pad: false, padStart: false });
});

const SIZES = [[["resizable"], [400, 300]], [["resizable", "dense"], [800, 600]], [["dense"], [800, 400]]];
for (const [args, size] of SIZES) {
  probe(`a ${args.join(", ")} back buffer follows its box`, { device: PHONE, args }, async (page) => {
    await placeCanvas(page);
    await sees(page, { size, resizes: 1 });
    assert.deepEqual(await page.$eval("#canvas", ({ width, height }) => [width, height]), size);
  });
}

probe("a game enters full screen, and knows when the player leaves it", { args: ["resizable"] }, async (page) => {
  await placeCanvas(page);
  await press(page, "Digit6");
  await sees(page, { fullScreen: true, size: await page.evaluate(() => [screen.width, screen.height]) });
  await page.evaluate(() => document.exitFullscreen());
  await sees(page, { fullScreen: false, size: [400, 300] });
});

/** Keeps the loudest sample that the game has played in `window.loudest`. */
function listenToSound() {
  const create = AudioContext.prototype.createScriptProcessor;
  AudioContext.prototype.createScriptProcessor = function (...given) {
    const node = create.apply(this, given);
    const listen = ({ outputBuffer }) => (window.loudest = Math.max(...outputBuffer.getChannelData(0)));
    setTimeout(() => node.addEventListener("audioprocess", listen));
    window.sound = this;
    return node;
  };
}

test("sound starts at the first gesture, and stops while the page is hidden", LIMIT, async (context) => {
  const page = await browser.newPage();
  context.after(() => page.context().close());
  await page.addInitScript(listenToSound);
  await page.addInitScript(() => (window.manxRun = { args: ["hum"] }));
  // Playwright's own way of asking a page counts as a gesture.
  const session = await page.context().newCDPSession(page);
  const ask = async (expression) => (await session.send("Runtime.evaluate", { expression })).result.value;
  await page.goto(`${PROBE}/index.html`);
  while (!(await ask("document.getElementById('cover').hidden || Boolean(window.manxResult)"))) continue;
  assert.equal(await ask("window.sound.state"), "suspended");
  await page.keyboard.press("Space");
  await page.waitForFunction(() => window.loudest > 0.1);
  await setHidden(page, true);
  await page.waitForFunction(() => window.sound.state === "suspended");
  await setHidden(page, false);
  await page.waitForFunction(() => window.sound.state === "running");
});

async function saveInNewTab(page, ...args) {
  const next = await page.context().newPage();
  await open(next, ...args);
  const { save } = await seen(next);
  await next.close();
  return save;
}

probe("a save is stored at once, for its own game, and a full store keeps it", {}, async (page) => {
  await press(page, "Digit3");
  assert.equal(await saveInNewTab(page), 20000);
  assert.equal(await saveInNewTab(page, "other"), -1);
  await press(page, "Digit4");
  const error = "/user/Probe/saves/slots/Zoë: cannot store the change: the browser's storage for this site is full";
  await sees(page, { save: 20000, error });
  assert.equal(await saveInNewTab(page), 20000);
  await press(page, "Digit5");
  assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), []);
});

function storeFirstVersion() {
  localStorage.setItem("manx1:Probe:/user/Probe/saves/slots/Zoë", "\x00\x01\x02");
}

probe("the first version of stored saves opens", { prepare: storeFirstVersion }, (page) => sees(page, { save: 3 }));

function blockStorage() {
  Object.defineProperty(window, "localStorage", {
    get() {
      throw new DOMException("Access is denied", "SecurityError");
    },
  });
}

probe("a browser that blocks storage fails the save, and the game goes on", { prepare: blockStorage }, async (page) => {
  await press(page, "Digit3");
  const { save, error } = await seen(page);
  assert.equal(save, -1);
  assert.match(error, /lets this site store nothing/);
});

test("a crash while loading is reported", LIMIT, async () => {
  const { status, detail } = await browser.run(PROBE, { args: ["trap"] });
  assert.equal(status, 1);
  assert.match(detail, /the game crashed: unreachable/);
});

probe("a crash ends the game and frees the pointer", {}, async (page) => {
  await press(page, "Digit1");
  await isLocked(page, true);
  await page.keyboard.press("Digit9");
  assert.equal((await ended(page)).status, 1);
  await isLocked(page, false);
  assert.match(page.problems.splice(0).join(), /abort/i);
});
