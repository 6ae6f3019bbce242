// manx render --pbr beside three.js, with the same camera, sky and light, and beside Khronos's screenshots.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, before, describe, test } from "node:test";

import { PNG } from "pngjs";

import { BUILD, ROOT, launch } from "./browser.js";

const SIZE = 160;
const TOLERANCE = 12; // of 255, in any channel
const MOST_DIFFERENT = 0.05; // of the model's pixels
const EDGE = 24; // such a step is an edge, which the two sample at different places and blend in different spaces
const KHRONOS = join(ROOT, "..", "shared", "conformance", "gltf");
// At this size these are mostly small print and stripes, which Manx's mipmaps average in sRGB and three.js's as light.
const FINE_PRINT = ["AlphaBlendModeTest", "TextureCoordinateTest", "TextureEncodingTest", "TextureSettingsTest"];
const FOLDERS = existsSync(KHRONOS) ? readdirSync(KHRONOS).filter((name) => !name.includes(".")) : [];
const NAMES = FOLDERS.filter((name) => !FINE_PRINT.includes(name));
const WITH_KHRONOS = { skip: !existsSync(KHRONOS) && "../shared is absent" };

/** @param {string} name of one of Khronos's models */
function khronosFile(name) {
  const folder = join(KHRONOS, name, "glTF");
  return join(folder, readdirSync(folder).find((file) => file.endsWith(".gltf")));
}

/** Draws a model, and leaves the picture in build-web/screenshots. */
function render(name, path, ...options) {
  const picture = join(BUILD, "screenshots", `${name}-manx.png`);
  mkdirSync(dirname(picture), { recursive: true });
  const manx = join(ROOT, "build", "bin", "manx");
  execFileSync(manx, ["render", path, picture, "--pbr", "--size", `${SIZE}x${SIZE}`, ...options]);
  return PNG.sync.read(readFileSync(picture)).data;
}

/**
 * Runs in the page, and copies the studio of tools/manx/kinds/model/model.c.
 * @param {{url: string, size: number}} job
 * @returns {Promise<string>} a PNG as a data URL, transparent where there is no model
 */
async function drawWithThree({ url, size }) {
  const THREE = await import("three");
  const { GLTFLoader } = await import("three/examples/jsm/loaders/GLTFLoader.js");
  if (!window.studio) {
    const renderer = new THREE.WebGLRenderer({ alpha: true, antialias: true });
    renderer.setSize(size, size);
    renderer.toneMapping = THREE.NeutralToneMapping;
    const [zenith, horizon, ground] = [0xffffff, 0xaaaaaa, 0x505050].map((hex) => new THREE.Color(hex).r);
    const texels = Uint16Array.from({ length: 128 * 64 * 4 }, (_, at) => {
      const y = -Math.cos((Math.PI * (Math.floor(at / 512) + 0.5)) / 64), reach = y > 0 ? 0.3 : 0.12;
      const part = (Math.abs(y) * (1 + reach)) / (Math.abs(y) + reach);
      return THREE.DataUtils.toHalfFloat(horizon + ((y > 0 ? zenith : ground) - horizon) * part);
    });
    const sky = new THREE.DataTexture(texels, 128, 64, THREE.RGBAFormat, THREE.HalfFloatType);
    Object.assign(sky, { mapping: THREE.EquirectangularReflectionMapping, needsUpdate: true });
    window.studio = { renderer, sky };
  }
  const { scene: model, animations } = await new GLTFLoader().loadAsync(url);
  const mixer = new THREE.AnimationMixer(model);
  if (animations.length > 0) mixer.clipAction(animations[0]).play();
  mixer.setTime(0.5);
  model.updateMatrixWorld(true);
  const points = [], matrix = new THREE.Matrix4();
  model.traverse((node) => {
    for (let i = 0; node.isMesh && i < node.geometry.attributes.position.count; i++) {
      for (let copy = 0; copy < (node.isInstancedMesh ? node.count : 1); copy++) {
        const point = node.getVertexPosition(i, new THREE.Vector3());
        if (node.isInstancedMesh) point.applyMatrix4(matrix.fromArray(node.instanceMatrix.array, 16 * copy));
        points.push(point.applyMatrix4(node.matrixWorld));
      }
    }
    node.frustumCulled = false;
  });
  const { center, radius } = new THREE.Sphere().setFromPoints(points);
  model.position.sub(center);
  const turntable = new THREE.Group().add(model);
  turntable.scale.setScalar(1 / (1.1 * radius));
  turntable.rotation.set(THREE.MathUtils.degToRad(25), THREE.MathUtils.degToRad(35), 0);
  const sun = new THREE.DirectionalLight(0xffffff, 2);
  sun.position.set(-1, 2, 2);
  const scene = new THREE.Scene().add(turntable, sun);
  scene.environment = window.studio.sky;
  const camera = new THREE.PerspectiveCamera(35, 1, 0.4, 14);
  camera.position.z = 1 / Math.sin(THREE.MathUtils.degToRad(17.5));
  camera.setViewOffset(size, size, -0.5, -0.5, size, size); // XNA's pixel centres
  window.studio.renderer.render(scene, camera);
  return window.studio.renderer.domElement.toDataURL();
}

describe("the scene kit beside three.js", () => {
  let browser, page;
  before(async () => {
    browser = await launch(ROOT);
    page = await browser.newPage();
    await page.goto("tests/web/three.html");
  });
  after(() => browser.close());

  /** Both pictures are left in build-web/screenshots. */
  async function compare(name, path) {
    const got = render(name, path, "--time", "0.5"), theirs = join(BUILD, "screenshots", `${name}-three.png`);
    await page.route(`**/${name}/*`, (route) => {
      return route.fulfill({ path: join(dirname(path), route.request().url().split("/").pop()) });
    });
    const url = await page.evaluate(drawWithThree, { url: `/${name}/${path.split("/").pop()}`, size: SIZE });
    writeFileSync(theirs, Buffer.from(url.split(",")[1], "base64"));
    const want = PNG.sync.read(readFileSync(theirs)).data;
    let covered = 0, different = 0;
    for (let at = 0; at < want.length; at += 4) {
      const isStep = (other) => [0, 1, 2, 3].some((c) => Math.abs(want[at + c] - want[other + c]) > EDGE);
      if (want[at + 3] < 255 || [at - 4, at + 4, at - 4 * SIZE, at + 4 * SIZE].some(isStep)) continue;
      covered++;
      different += [0, 1, 2].some((channel) => Math.abs(got[at + channel] - want[at + channel]) > TOLERANCE);
    }
    console.log(`${name}: ${different} of ${covered} pixels differ`);
    assert.ok(covered > 500 && different <= MOST_DIFFERENT * covered);
  }

  test("cat", () => compare("cat", join(ROOT, "examples", "content", "scene", "cat.glb")));
  for (const name of NAMES) test(name, WITH_KHRONOS, () => compare(name, khronosFile(name)));
});

/**
 * The share of a picture's vivid pixels that has each mixture of channels, such as red and green.
 * @param {Buffer} pixels
 */
function palette(pixels) {
  const counts = Array(8).fill(0);
  for (let at = 0; at < pixels.length; at += 4) {
    const color = [...pixels.subarray(at, at + 3)], most = Math.max(...color), least = Math.min(...color);
    if (most - least < 100) continue;
    counts[color.reduce((bits, value) => 2 * bits + (value - least > 0.7 * (most - least)), 0)]++;
  }
  const total = counts.reduce((sum, count) => sum + count);
  return counts.map((count) => count / total);
}

// Their cameras and lights were not published, so only the colours that the models test with can be compared.
describe("the scene kit beside Khronos's screenshots", WITH_KHRONOS, () => {
  for (const name of ["TextureCoordinateTest", "TextureSettingsTest", "VertexColorTest"]) {
    test(name, () => {
      const got = palette(render(name, khronosFile(name), "--yaw", "0", "--pitch", "0"));
      const want = palette(PNG.sync.read(readFileSync(join(KHRONOS, name, "screenshot.png"))).data);
      assert.ok(got.every((share, i) => Math.abs(share - want[i]) < 0.03), `${got} is not ${want}`);
    });
  }

  test("texels are blended as light", () => {
    const name = "TextureLinearInterpolationTest";
    const pixels = render(name, khronosFile(name), "--yaw", "0", "--pitch", "0");
    const [factor, texture] = [54, 106].map((x) => pixels[4 * (107 * SIZE + x) + 1]);
    assert.ok(factor > 170 && Math.abs(factor - texture) <= 3, `${factor} is not ${texture}`);
  });
});
