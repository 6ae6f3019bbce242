// Runs the sprite benchmark in Chromium, after ./test.sh --web has built it: node tests/web/bench.js
import { BUILD, MESA, ended, launch } from "./browser.js";

const browser = await launch(BUILD, MESA);
const page = await browser.newPage();
page.on("console", (message) => message.type() !== "warning" && console.log(message.text()));
await page.goto("web/manx-bench/index.html");
const { status } = await ended(page);
await browser.close();
process.exit(status);
