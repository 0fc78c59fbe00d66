// The WebAssembly module, whose side of each call is in exports.rs.

/**
 * @typedef {{keys: string[], action: string}} Control
 * @typedef {{key: string, name: string, about: string, controls: Control[]}} Scene
 * @typedef {{x: number, y: number, grab: boolean, tool: boolean, finger: boolean}} Pointer
 * @typedef {object} State
 * @property {string} scene
 * @property {string} status
 * @property {boolean} paused
 * @property {boolean} contacts
 * @property {boolean} corrections
 * @property {number} steps
 * @property {number} moment
 * @property {number} lastMoment
 * @property {number} shapes
 * @property {number} stepSeconds
 * @property {?string} checksum Only while paused.
 */

export class Gallery {
  /** @type {{keys: string[], steppers: string[], scenes: Scene[]}} */
  catalogue;
  /** Whether the user has done anything since the last picture. */
  touched = true;
  #exports;
  /** @type {?Error} */
  #failure = null;

  /** @param {string} url */
  static async load(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url}: ${response.status} ${response.statusText}`);
    const page = { seconds: () => performance.now() / 1000 };
    const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), { page });
    return new Gallery(instance);
  }

  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.#exports = instance.exports;
    this.#call("start");
    this.catalogue = JSON.parse(this.#answer());
  }

  /** @param {Scene} scene */
  open(scene) {
    this.#call("open_scene", this.catalogue.scenes.indexOf(scene));
  }

  /** @param {string} stepper */
  setStepper(stepper) {
    this.#call("set_stepper", this.catalogue.steppers.indexOf(stepper));
  }

  /** @param {number} moment */
  seek(moment) {
    this.#call("seek", moment);
  }

  /** @param {string} key @param {boolean} down */
  setKey(key, down) {
    this.#call("set_key", this.catalogue.keys.indexOf(key), down);
    // At once, so that several presses in one frame each count, and in their order.
    if (down) this.advance(0);
  }

  /** @param {string} key */
  tap(key) {
    this.setKey(key, true);
    this.setKey(key, false);
  }

  /** @param {Pointer} pointer */
  setPointer({ x, y, grab, tool, finger }) {
    this.#call("set_pointer", x, y, grab, tool, finger);
  }

  /** @param {number} seconds */
  advance(seconds) {
    this.#call("advance", seconds);
  }

  /** @returns {{state: State, sketch: Float64Array}} The sketch lasts until the next call. */
  draw() {
    this.#call("draw");
    this.touched = false;
    const { memory, sketch_start, sketch_length } = this.#exports;
    const sketch = new Float64Array(memory.buffer, sketch_start() >>> 0, sketch_length());
    return { state: JSON.parse(this.#answer()), sketch };
  }

  /**
   * A panic stops the module halfway through a call, so it is never called again.
   * @param {string} name @param {(number | boolean)[]} args
   */
  #call(name, ...args) {
    if (this.#failure) throw this.#failure;
    this.touched = true;
    try {
      this.#exports[name](...args);
    } catch (cause) {
      const answer = this.#answer();
      this.#failure = answer.startsWith("panicked") ? new Error(answer, { cause }) : cause;
      throw this.#failure;
    }
  }

  #answer() {
    const { memory, answer_start, answer_length } = this.#exports;
    return new TextDecoder().decode(new Uint8Array(memory.buffer, answer_start() >>> 0, answer_length()));
  }
}
