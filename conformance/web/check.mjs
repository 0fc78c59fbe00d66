// usage: node check.mjs MODULE.wasm NATIVE_FOLDER
// Holds the module to a native build with `portable-math`, whose programs are in the folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { Runner, compile } from "./runner.mjs";

const [modulePath, nativeFolder] = process.argv.slice(2);
const module = compile(modulePath);
const scenes = fileURLToPath(new URL("../scenes", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "chipmunk-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** @param {string} program @param {string[]} args */
function native(program, ...args) {
  return execFileSync(join(nativeFolder, program), args, { encoding: "utf8", maxBuffer: Infinity });
}

/** @param {string} text */
function fnv(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, "0");
}

test("the module has no imports", () => {
  assert.deepEqual(WebAssembly.Module.imports(module), []);
});

for (const line of readFileSync(join(scenes, "portable-math.digests"), "utf8").trim().split("\n")) {
  const [digest, name] = line.split(" ");
  const path = join(scenes, `${name}.scene`);
  const scene = readFileSync(path, "utf8");

  test(`${name} gives the recorded digest on both steppers, and saves pass both ways`, () => {
    assert.equal(fnv(new Runner(module, "stock").run(scene)), digest);

    // Where `handover` stops.
    const steps = [...scene.matchAll(/\nstep /g)];
    const middle = steps[steps.length >> 1].index;
    const runner = new Runner(module, "tuned");
    const before = runner.run(scene.slice(0, middle));

    const file = join(scratch, `${name}.space`);
    writeFileSync(file, runner.save());
    assert.equal(fnv(native("examples/handover", "load", path, file)), digest);

    native("examples/handover", "save", path, file);
    runner.load(readFileSync(file));
    assert.equal(fnv(before + runner.run(scene.slice(middle))), digest);
  });
}

/** @param {number} count @param {(i: number) => string} line */
function lines(count, line) {
  return Array.from({ length: count }, (_, i) => line(i)).join("\n");
}

/** Stock Chipmunk would recurse once for each object, or put each vertex on the stack. */
const LARGE = {
  "25,000 tiles in a row": {
    scene: `set space gravity 0 -100
      ${lines(25_000, (i) => `shape tile${i} ground rect ${2 * i} -2 ${2 * i + 2} 0 0`)}
      body ball dynamic 1 1
      set ball position 49999 0.95
      shape round ball circle 1 0 0
      step 3 0.01
      remove tile1
      query first -9 -1 60000 -1 0
      query nearest 60000 -1 inf
      print`,
    shows: /tile0 .*tile24999 /s,
  },
  "a sleeping chain of 40,000 links": {
    scene: `set space iterations 1
      set space sleep_time_threshold 0.001
      ${lines(40_000, (i) => `body b${i} dynamic 1 1\nset b${i} position ${i} 0`)}
      ${lines(39_999, (i) => `joint j${i} b${i} b${i + 1} pin 0 0 0 0`)}
      step 2 0.01
      print
      wake b0
      hash`,
    shows: /^body b39999 .* 1$/m,
  },
  "a polygon of 100,000 vertices": {
    scene: `shape bowl ground poly 0 ${lines(100_000, (i) => `${i} ${i * i}`).replaceAll("\n", " ")}
      query point 5 100 0`,
    shows: /bowl/,
  },
};

for (const [name, { scene, shows }] of Object.entries(LARGE)) {
  test(`the default stack has room for ${name}`, () => {
    const file = join(scratch, "large.scene");
    writeFileSync(file, scene);
    const expected = native("conformance", file);
    assert.match(expected, shows);
    assert.ok(new Runner(module, "stock").run(scene) === expected, "on the stock stepper");
    assert.ok(new Runner(module, "tuned", 2).run(scene) === expected, "on the tuned one, with clones");
  });
}

test("a panic runs the hook and then traps", () => {
  const panic = () => new Runner(module, "stock").run("set space iterations 0");
  assert.throws(panic, /RuntimeError: unreachable: panicked at .*iterations/s);
});
