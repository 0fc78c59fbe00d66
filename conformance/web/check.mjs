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
  return execFileSync(join(nativeFolder, program), args, { encoding: "utf8" });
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

test("a panic runs the hook and then traps", () => {
  const panic = () => new Runner(module, "stock").run("set space iterations 0");
  assert.throws(panic, /RuntimeError: unreachable: panicked at .*iterations/s);
});
