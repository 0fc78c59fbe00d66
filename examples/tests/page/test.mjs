// usage: node test.mjs PAGE_FOLDER NATIVE_GALLERY SCREENSHOT_FOLDER
// The native gallery must have `portable-math`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";

import { DESKTOP, PHONE, launch } from "./browser.mjs";

const AMBER = 0xebbd76;

const [folder, nativeGallery, screenshots] = process.argv.slice(2);
const { visit, close } = await launch(folder);
after(close);

/** @param {string[]} args @returns {string[]} */
function native(...args) {
  return execFileSync(nativeGallery, args, { encoding: "utf8" }).trim().split("\n");
}

/** @param {import("playwright-core").Page} page @param {string} name */
function screenshot(page, name) {
  return page.screenshot({ path: join(screenshots, `${name}.png`) });
}

/** The blog's script holds Right from step 200. @param {() => Promise<void>} holdRight */
async function assertNativeFigures(user, holdRight) {
  await user.restart();
  await user.step(200);
  await holdRight();
  await user.step(200);
  const [steps, status] = [await user.read("#steps"), await user.read("#status")];
  const figures = [`blog after ${steps} steps: ${status}`, `checksum ${await user.read("#checksum")}`];
  assert.deepEqual(figures, native("--scene", "blog", "--steps", "400", "--checksum"));
}

test("every scene has a link, draws, and runs alike on every stepper", () =>
  visit(DESKTOP, "", async (user) => {
    const { page } = user;
    const names = native("--list").map((line) => line.split(" ")[1]);
    assert.equal(await page.locator("#scenes a").count(), names.length);
    for (const name of names) {
      await page.click(`#scenes a[href="#${name}"]`);
      await page.getByRole("heading", { name, exact: true }).waitFor();
      const checksums = [];
      for (const stepper of await page.getByRole("radio").all()) {
        await stepper.check();
        await user.restart();
        await user.step(60);
        checksums.push(await user.read("#checksum"));
      }
      assert.ok(checksums.length > 1 && new Set(checksums).size === 1, `${name}: ${checksums}`);
      const drawn = (await user.colours()).filter((colour) => colour !== null);
      assert.ok(drawn.length > 500 && new Set(drawn).size > 2, name);
      await screenshot(page, name);
    }
  }));

test("it plays by itself, times its steps, and stops when paused", () =>
  visit(DESKTOP, "tumbler", async (user) => {
    await user.page.waitForFunction(() => document.querySelector("#steps").textContent > 20);
    await user.page.keyboard.press("Enter");
    const steps = await user.read("#steps");
    assert.ok(parseFloat(await user.read("#step-time")) > 0);
    await user.page.getByRole("switch", { name: "Show contacts" }).check();
    assert.ok((await user.colours()).includes(0xff4f6d));
    assert.equal(await user.read("#steps"), steps);
    await user.button("Resume").click();
    await user.page.waitForFunction((steps) => document.querySelector("#steps").textContent !== steps, steps);
  }));

test("the blog's keys give the native figures", () =>
  visit(DESKTOP, "blog", async (user) => {
    await assertNativeFigures(user, () => user.page.keyboard.down("ArrowRight"));
    await user.page.keyboard.press("1");
    await user.step(30);
    assert.match(await user.read("#status"), /^[12]\d\.\d\d px deep, steered outside/);
  }));

test("the switch for corrections reaches the space, and outlasts a restart", () =>
  visit(DESKTOP, "pyramid", async (user) => {
    await user.restart();
    const corrected = await user.read("#checksum");
    await user.page.getByRole("switch", { name: "Corrections" }).uncheck();
    await user.restart();
    const plain = await user.read("#checksum");
    assert.notEqual(plain, corrected);
    await user.page.keyboard.press(",");
    assert.notEqual(await user.read("#checksum"), plain);
    // Switching on late rebuilds the trees, so only a fresh start gives the first checksum again.
    await user.restart();
    assert.equal(await user.read("#checksum"), corrected);
    assert.ok(await user.page.isChecked("#corrections"));
  }));

test("the mouse drags a body, and lets it go", () =>
  visit(DESKTOP, "blog", async (user) => {
    const { mouse } = user.page;
    const moveTo = (x, y) => user.onScreen(x, y).then(({ x, y }) => mouse.move(x, y));
    await user.restart();
    await moveTo(200, 190);
    await mouse.down();
    await user.step(1);
    await moveTo(600, 100);
    await user.step(120);
    assert.equal(await user.colourAt(590, 100), AMBER);
    await mouse.up();
    await user.step(60);
    assert.equal(await user.colourAt(590, 100), null);
  }));

test("scrubbing returns to an earlier checksum, and forward again", () =>
  visit(DESKTOP, "pyramid", async (user) => {
    await user.restart();
    await user.button("Space: fire a cannonball").click();
    const checksums = [];
    for (const steps of [20, 21]) {
      await user.step(steps);
      checksums.push(await user.read("#checksum"));
    }
    assert.notEqual(checksums[0], checksums[1]);
    const slider = user.page.getByRole("slider");
    await slider.fill("10");
    assert.equal(await user.read("#checksum"), checksums[0]);
    await slider.press("End");
    assert.equal(await user.read("#checksum"), checksums[1]);
    await slider.click({ position: { x: 1, y: 5 } });
    assert.equal(await user.read("#steps"), "0");
    await slider.fill("10");
    await user.step(21);
    assert.equal(await user.read("#checksum"), checksums[1]);
  }));

test("on a phone it is sharp and fits, and fingers drag and hold buttons", () =>
  visit(PHONE, "blog", async (user) => {
    const { page } = user;
    const widths = await page.evaluate(() => [document.documentElement.scrollWidth, document.querySelector("#stage").width]);
    assert.deepEqual(widths, [360, 1080]);
    const devtools = await page.context().newCDPSession(page);
    const touch = async (type, ...touchPoints) => {
      await devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
      await user.nextFrame();
    };

    await assertNativeFigures(user, async () => {
      const { x, y } = await user.button("Right: steer").boundingBox();
      await touch("touchStart", { x: x + 20, y: y + 20 });
    });
    await screenshot(page, "phone");
    await touch("touchEnd");

    await user.restart();
    await page.evaluate(() => scrollTo(0, 0));
    // Beside the ball, where a mouse would miss it.
    await touch("touchStart", await user.onScreen(200, 160));
    await user.step(1);
    await touch("touchMove", await user.onScreen(600, 100));
    await user.step(120);
    const above = (await user.colours()).slice(15 * 200, 40 * 200);
    assert.ok(above.some((colour, i) => colour === AMBER && i % 200 > 135));
  }));

test("a letter picks a scene, and the address and the Back button follow", () =>
  visit(DESKTOP, "car", async (user) => {
    await user.page.keyboard.press("b");
    await user.page.waitForURL("**/#pyramid");
    await user.page.goBack();
    await user.page.getByRole("heading", { name: "car" }).waitFor();
  }));

test("an unknown scene is shown as text, beside the list", async () => {
  for (const name of ["<b>bold</b> & more", "100%"]) {
    await visit(DESKTOP, name, async (user) => {
      assert.ok(await user.page.isVisible("nav #unknown"));
      assert.equal(await user.read("#unknown q"), name);
      await screenshot(user.page, "unknown");
      await user.page.getByRole("link", { name: "car" }).click();
      await user.page.waitForSelector("#unknown", { state: "hidden" });
    });
  }
});
