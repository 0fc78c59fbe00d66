// Serves the page on the loopback interface, and opens it in headless Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";

import { chromium } from "playwright-core";

const TYPES = { ".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

export const DESKTOP = { viewport: { width: 1366, height: 768 } };
export const PHONE = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

/** @param {string} folder The built page. */
export async function launch(folder) {
  // Below the root, as on most hosts of static files.
  const files = new Map(readdirSync(folder).map((name) => [`/gallery/${name}`, name])).set("/gallery/", "index.html");
  const server = createServer(({ url }, response) => {
    const name = files.get(url);
    if (!name) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(readFileSync(join(folder, name)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });

  return {
    /**
     * Runs `work` on a fresh page, whose console must stay clean.
     * @param {object} device @param {string} hash @param {(visit: Visit) => Promise<void>} work
     */
    async visit(device, hash, work) {
      const page = await browser.newPage(device);
      const complaints = [];
      page.on("console", (message) => complaints.push(message.text()));
      page.on("pageerror", (error) => complaints.push(error.message));
      try {
        await page.goto(`http://127.0.0.1:${server.address().port}/gallery/#${hash}`);
        await page.waitForSelector("#steps:not(:empty)");
        await work(new Visit(page));
      } finally {
        await page.close();
        assert.deepEqual(complaints, []);
      }
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/** What a visitor does and sees. Time passes only by single steps, so nothing depends on the machine's speed. */
class Visit {
  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {string} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async nextFrame() {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** @param {string} selector */
  async read(selector) {
    await this.nextFrame();
    return this.page.textContent(selector);
  }

  /** Leaves the scene paused before its first step. */
  async restart() {
    await this.button("One step").click();
    await this.button("Restart").click();
    assert.equal(await this.read("#steps"), "0");
  }

  /** @param {number} count */
  async step(count) {
    await this.button("One step").evaluate((button, count) => {
      while (count-- > 0) button.click();
    }, count);
  }

  /** Where a point of the stage is on the screen. @param {number} x @param {number} y */
  async onScreen(x, y) {
    const box = await this.page.locator("#stage").boundingBox();
    return { x: box.x + (x / 800) * box.width, y: box.y + (y / 600) * box.height };
  }

  /** The colours on a grid over the stage, four of its pixels apart, and `null` where nothing is drawn. */
  async colours() {
    await this.nextFrame();
    return this.page.evaluate(() => {
      const pen = new OffscreenCanvas(200, 150).getContext("2d");
      pen.imageSmoothingEnabled = false;
      pen.drawImage(document.querySelector("#stage"), 0, 0, 200, 150);
      const { data } = pen.getImageData(0, 0, 200, 150);
      return Array.from({ length: data.length / 4 }, (_, i) =>
        data[4 * i + 3] ? (data[4 * i] << 16) | (data[4 * i + 1] << 8) | data[4 * i + 2] : null,
      );
    });
  }

  /** @param {number} x @param {number} y */
  async colourAt(x, y) {
    return (await this.colours())[(y >> 2) * 200 + (x >> 2)];
  }
}
