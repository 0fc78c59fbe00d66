// usage: node speed.mjs MODULE.wasm [ROUNDS]
// The time of a step on both steppers. They take turns, and each block of steps counts at its fastest.
import assert from "node:assert/strict";

import { Runner, compile } from "./runner.mjs";

const WORKLOADS = ["circles", "mixed", "pyramid", "chains", "bounce"];
const [path, rounds = 3] = process.argv.slice(2);
const module = compile(path);

/** @param {() => void} work @returns {number} The process's CPU time, in microseconds. */
function timed(work) {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return user + system;
}

/** @param {string} scene @returns {number[]} Microseconds a step, on the stock and the tuned stepper. */
function race(scene) {
  const blocks = [...scene.matchAll(/^step (\d+) .*/gm)];
  const fastest = [0, 1].map(() => blocks.map(() => Infinity));
  for (let round = 0; round < Number(rounds); round++) {
    const runners = [new Runner(module, "stock"), new Runner(module, "tuned")];
    runners.forEach((runner) => runner.run(scene.slice(0, blocks[0].index)));
    blocks.forEach(([line], block) => {
      runners.forEach((runner, i) => {
        fastest[i][block] = Math.min(fastest[i][block], timed(() => runner.run(line)));
      });
    });
    assert.equal(runners[0].run("hash"), runners[1].run("hash"));
  }
  const steps = blocks.reduce((sum, [, count]) => sum + Number(count), 0);
  return fastest.map((times) => times.reduce((a, b) => a + b) / steps);
}

console.log("Microseconds a step. Both steppers give the same hash.\n");
console.log("| scene | Stock | Tuned | Stock ÷ Tuned |\n|---|--:|--:|--:|");
for (const name of WORKLOADS) {
  const [stock, tuned] = race(new Runner(module, "stock").workload(name));
  console.log(`| ${name} | ${stock.toFixed(0)} | ${tuned.toFixed(0)} | ${(stock / tuned).toFixed(2)} |`);
}
