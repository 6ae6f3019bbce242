// manx render --pbr beside three.js, with the same camera, sky and light.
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
const NAMES = ["MetalRoughSpheresNoTextures", "NormalTangentMirrorTest", "Fox", "AnimatedMorphCube"];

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
  const points = [];
  model.traverse((node) => {
    for (let i = 0; node.isMesh && i < node.geometry.attributes.position.count; i++) {
      points.push(node.getVertexPosition(i, new THREE.Vector3()).applyMatrix4(node.matrixWorld));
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
    mkdirSync(join(BUILD, "screenshots"), { recursive: true });
    browser = await launch(ROOT);
    page = await browser.newPage();
    await page.goto("tests/web/three.html");
  });
  after(() => browser.close());

  /** Both pictures are left in build-web/screenshots. */
  async function compare(name, path) {
    const [own, theirs] = ["manx", "three"].map((maker) => join(BUILD, "screenshots", `${name}-${maker}.png`));
    const options = ["--pbr", "--size", `${SIZE}x${SIZE}`, "--time", "0.5"];
    execFileSync(join(ROOT, "build", "bin", "manx"), ["render", path, own, ...options]);
    await page.route(`**/${name}/*`, (route) => {
      return route.fulfill({ path: join(dirname(path), route.request().url().split("/").pop()) });
    });
    const url = await page.evaluate(drawWithThree, { url: `/${name}/${path.split("/").pop()}`, size: SIZE });
    writeFileSync(theirs, Buffer.from(url.split(",")[1], "base64"));
    const [got, want] = [own, theirs].map((file) => PNG.sync.read(readFileSync(file)).data);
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
  for (const name of NAMES) {
    test(name, { skip: !existsSync(KHRONOS) && "../shared is absent" }, () => {
      const folder = join(KHRONOS, name, "glTF");
      return compare(name, join(folder, readdirSync(folder).find((file) => file.endsWith(".gltf"))));
    });
  }
});
