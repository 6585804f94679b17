// Opens a page in headless Chromium with no network, carries out steps, and prints what it saw as JSON.
// Usage: node browse.js URL SETTINGS STEPS, the last two as JSON.

import { execSync } from "node:child_process";
import { chromium } from "playwright-core";

const [url, settings, steps] = [process.argv[2], ...process.argv.slice(3).map((it) => JSON.parse(it))];
const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const page = await browser.newPage({ offline: true, viewport: { width: 1280, height: 720 }, ...settings });
const [seen, troubles] = [[], []];
page.on("request", (it) => it.isNavigationRequest() || it.url().startsWith("data:") || troubles.push(`request ${it.url()}`));
page.on("console", (it) => it.type() === "error" && troubles.push(it.text()));
page.on("pageerror", (it) => troubles.push(it.message));
page.on("dialog", (it) => (troubles.push("a dialog"), it.dismiss()));

const reach = (frame) => page.waitForSelector(`#track[aria-valuenow="${frame}"]`);
const readStages = () =>
    page.$$eval(".stage", (stages) =>
        stages.map((stage) => ({
            text: stage.querySelector("h2").textContent,
            hp: Object.fromEntries([...stage.querySelectorAll(".card")].map((it) => [it.dataset.label, it.querySelector(".hp").textContent])),
        })),
    );
const along = async (share) => ({ position: { x: (await page.locator("#track").boundingBox()).width * share, y: 50 } });

const actions = {
    reach,
    press: (key) => page.keyboard.press(key),
    click: (selector) => page.click(selector),
    tap: (selector) => page.tap(selector),
    select: (value) => page.selectOption("#speed", value),
    click_track: async (share) => page.click("#track", await along(share)),
    tap_track: async (share) => page.tap("#track", await along(share)),
    texts: async (selector) => seen.push(await page.locator(selector).filter({ visible: true }).allTextContents()),
    stages: async () => seen.push(await readStages()),
    evaluate: async (expression) => seen.push(await page.evaluate(expression)),
    screenshot: (path) => page.screenshot({ path, fullPage: true }),
    pdf: (path) => page.pdf({ path }),
    // Steps by key through so many frames from the first, and reads the stages at each.
    walk: async (count) => {
        for (let frame = 0; frame < count; frame++) {
            await page.keyboard.press(frame === 0 ? "Home" : "ArrowRight");
            await page.waitForFunction((at) => document.querySelector("#track").ariaValueNow === String(at), frame, { polling: 1 });
            seen.push(await readStages());
        }
    },
};

await page.goto(url);
for (const [action, argument] of steps) {
    await actions[action](argument);
}
const overflow = await page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth);
await browser.close();
console.log(JSON.stringify({ seen, troubles, overflow }));
