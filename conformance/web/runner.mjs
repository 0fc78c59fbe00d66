// The module of src/lib.rs, as a class.
import { readFileSync } from "node:fs";

/** @param {string} path */
export function compile(path) {
  return new WebAssembly.Module(readFileSync(path));
}

/** An instance of its own, with an empty space. */
export class Runner {
  #exports;

  /**
   * @param {WebAssembly.Module} module
   * @param {"stock" | "tuned"} stepper
   * @param {number} fork The steps after which a clone takes over, or 0 for never.
   */
  constructor(module, stepper, fork = 0) {
    this.#exports = new WebAssembly.Instance(module, {}).exports;
    this.#exports.start(stepper === "tuned", fork);
  }

  /** @param {string} lines @returns {string} What they print. */
  run(lines) {
    return this.#call("run", Buffer.from(lines)).toString();
  }

  /** @returns {Buffer} */
  save() {
    return this.#call("save", Buffer.of());
  }

  /** @param {Buffer} bytes */
  load(bytes) {
    this.#call("load", bytes);
  }

  /** @param {string} name @returns {string} */
  workload(name) {
    return this.#call("workload", Buffer.from(name)).toString();
  }

  /** @param {string} name @param {Buffer} input */
  #call(name, input) {
    this.#buffer(input.length).set(input);
    const output = () => Buffer.from(this.#buffer(this.#exports.buffer_length()));
    try {
      this.#exports[name]();
    } catch (cause) {
      throw new Error(`${cause}: ${output()}`, { cause });
    }
    return output();
  }

  /** @param {number} length */
  #buffer(length) {
    const start = this.#exports.resize_buffer(length) >>> 0;
    return new Uint8Array(this.#exports.memory.buffer, start, length);
  }
}
