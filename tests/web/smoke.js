// Runs the page in a folder for 30 frames, and exits with the game's status: node tests/web/smoke.js FOLDER [SCRIPT]
// With an input script, it plays that instead and prints the final state.
import { readFileSync } from "node:fs";

import { launch } from "./browser.js";

const browser = await launch(process.argv[2]);
const script = process.argv[3] && readFileSync(process.argv[3], "utf8");
const replay = { args: ["--headless", "--no-draw", "--input", "in.input"], files: { "in.input": script } };
const run = script ? replay : { args: ["--frames", "30"] };
const { status, state, detail, problems } = await browser.run(".", run);
if (script) console.log(JSON.stringify(state));
await browser.close();
for (const line of [detail, ...problems].filter(Boolean)) console.error(line);
process.exit(status || (problems.length ? 1 : 0));
