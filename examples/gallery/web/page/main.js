// Fills the page from the module's catalogue, and runs a frame for each that the screen shows.
import { followKeyboard, followPointer, holdWhilePressed } from "./input.js";
import { Gallery } from "./module.js";
import { paint } from "./stage.js";

/** @typedef {import("./module.js").Scene} Scene */
/** @typedef {import("./module.js").State} State */

const KEY_CAPS = { Left: "←", Right: "→", Up: "↑", Down: "↓" };

/** @param {string} selector */
const find = (selector) => document.querySelector(selector);

/** Strings among the children stay text. @param {string} tag @param {object} properties @param {(Node | string)[]} children */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Leaves equal text alone, so that it can be selected. @param {string} selector @param {string | number} text */
function write(selector, text) {
  if (find(selector).textContent !== String(text)) find(selector).textContent = text;
}

addEventListener("error", ({ message }) => {
  write("#failure pre", message);
  find("#failure").hidden = false;
});
find("#failure button").addEventListener("click", () => location.reload());

const gallery = await Gallery.load("gallery.wasm");
const { scenes, steppers } = gallery.catalogue;
/** @type {Scene} */
let shown;

/** The name in the address, as it was typed. */
function addressedName() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return location.hash.slice(1);
  }
}

function followAddress() {
  const name = addressedName() || scenes[0].name;
  const scene = scenes.find((scene) => scene.name === name);
  if (scene) gallery.open(scene);
  present(scene ?? shown ?? scenes[0]);
  write("#unknown q", name);
  find("#unknown").hidden = Boolean(scene);
}

/** @param {Scene} scene */
function present(scene) {
  shown = scene;
  document.title = `${scene.name} · Chipmunk for Rust`;
  write("#name", scene.name);
  write("#about", scene.about);
  find("#unknown").hidden = true;
  for (const link of find("#scenes").querySelectorAll("a")) {
    link.ariaCurrent = link.hash === `#${scene.name}` ? "page" : null;
  }
  find("#scenes [aria-current]").scrollIntoView({ block: "nearest", inline: "center" });

  // Its button may be gone before it is let go.
  for (const button of find("#controls").querySelectorAll(".held")) gallery.setKey(button.value, false);
  const usesPointer = scene.controls.some(({ keys }) => keys.length === 0);
  const controls = [...scene.controls, ...(usesPointer ? [] : [{ keys: [], action: "drag any body" }])];
  find("#controls").replaceChildren(...controls.map(controlRow));
}

/** @param {import("./module.js").Control} control */
function controlRow({ keys, action }) {
  const buttons = keys.map((key) => {
    const name = key.replace(/^Key/, "");
    const button = make("button", { type: "button", value: key, ariaLabel: `${name}: ${action}` }, KEY_CAPS[key] ?? name);
    holdWhilePressed(gallery, button, key);
    return button;
  });
  return make("li", { className: keys.length ? "keys" : "pointer" }, ...buttons, make("span", {}, action));
}

/** @param {State} state */
function report(state) {
  if (state.scene !== shown.name) {
    // A letter key has picked it.
    history.pushState(null, "", `#${state.scene}`);
    present(scenes.find(({ name }) => name === state.scene));
  }
  write("#status", state.status);
  write("#steps", state.steps);
  write("#shapes", state.shapes);
  write("#step-time", `${(state.stepSeconds * 1000).toFixed(3)} ms`);
  write("#checksum", state.checksum ?? "pause to see");
  find("#pause").ariaLabel = state.paused ? "Resume" : "Pause";
  find("#corrections").checked = state.corrections;
  find("#contacts").checked = state.contacts;
  Object.assign(find("#time"), { max: state.lastMoment, value: state.moment, ariaValueText: `step ${state.steps}` });
}

for (const { name, about, key } of scenes) {
  const link = make("a", { href: `#${name}`, title: about }, name, make("kbd", { ariaHidden: "true" }, key));
  find("#scenes").append(make("li", {}, link));
}
for (const stepper of steppers) {
  const radio = make("input", { type: "radio", name: "stepper", checked: stepper === steppers[0] });
  radio.addEventListener("change", () => gallery.setStepper(stepper));
  find("#steppers").append(make("label", {}, radio, stepper));
}
for (const control of document.querySelectorAll("[data-key]")) {
  control.addEventListener("click", () => gallery.tap(control.dataset.key));
}
for (const type of ["pointerdown", "input"]) {
  find("#time").addEventListener(type, ({ target }) => gallery.seek(target.valueAsNumber));
}
followKeyboard(gallery);
followPointer(gallery, find("#stage"));
addEventListener("resize", () => (gallery.touched = true));
addEventListener("hashchange", followAddress);
followAddress();

/** @param {number} now @param {number} before @param {boolean} paused */
function frame(now, before, paused) {
  if (!paused || gallery.touched) {
    gallery.advance((now - before) / 1000);
    const { state, sketch } = gallery.draw();
    paint(find("#stage"), sketch);
    report(state);
    paused = state.paused;
  }
  requestAnimationFrame((next) => frame(next, now, paused));
}
requestAnimationFrame((now) => frame(now, now, false));
