// Runs the desktop build, for what the browser's results are compared with.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { PNG } from "pngjs";

import { ROOT } from "./browser.js";

/** A `window.manxRun` that plays a script as quickly as it can. */
export function replayOf(script, ...flags) {
  return { args: ["--headless", "--no-draw", "--input", "in.input", ...flags], files: { "in.input": script } };
}

/** The final state and picture of a script, played headless. */
export function playOnDesktop(program, script, args = []) {
  const cwd = mkdtempSync(join(tmpdir(), "manx-web-"));
  try {
    writeFileSync(join(cwd, "in.input"), script);
    const outputs = ["--state", "state.json", "--screenshot", "end.png"];
    execFileSync(join(ROOT, "build", "bin", program), [...replayOf(script).args, ...outputs, ...args], { cwd });
    return {
      state: JSON.parse(readFileSync(join(cwd, "state.json"), "utf8")),
      picture: PNG.sync.read(readFileSync(join(cwd, "end.png"))),
    };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
