// Runs the page in a folder for 30 frames, and exits with the game's status: node tests/web/smoke.js FOLDER
import { launch } from "./browser.js";

const browser = await launch(process.argv[2]);
const { status, detail, problems } = await browser.run(".", { args: ["--frames", "30"] });
await browser.close();
for (const line of [detail, ...problems].filter(Boolean)) console.error(line);
process.exit(status || (problems.length ? 1 : 0));
