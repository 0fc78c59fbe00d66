// Passes the keyboard, the mouse, fingers and the scenes' buttons on to the module.
import { HEIGHT, WIDTH } from "./stage.js";

/** @typedef {import("./module.js").Gallery} Gallery */

/** The keys that a control keeps for itself while it has the focus. */
const OWN_KEYS = [
  ["a", ["Enter"]],
  ["button, [type=checkbox]", ["Enter", "Space"]],
  ["[type=radio], [type=range]", ["Left", "Right", "Up", "Down"]],
];

/** Letters and signs go by what they type, and the rest by their place. @param {KeyboardEvent} event */
function keyName({ key, code }) {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  return { ",": "Comma", ".": "Period", "/": "Slash", Enter: "Enter" }[key] ?? code.replace(/^Arrow/, "").replace(/^Digit/, "Key");
}

/** @param {Gallery} gallery */
export function followKeyboard(gallery) {
  /** The name under which each place on the keyboard went down. @type {Map<string, string>} */
  const held = new Map();
  const release = (/** @type {string} */ code) => {
    if (held.has(code)) gallery.setKey(held.get(code), false);
    held.delete(code);
  };

  addEventListener("keydown", (event) => {
    const key = keyName(event);
    const isTheBrowsers = key === "Tab" || event.ctrlKey || event.metaKey || event.altKey;
    const isAControls = OWN_KEYS.some(([control, keys]) => event.target.matches(control) && keys.includes(key));
    if (isTheBrowsers || isAControls || !gallery.catalogue.keys.includes(key)) return;
    event.preventDefault();
    if (event.repeat && key !== "Period") return;
    held.set(event.code, key);
    gallery.setKey(key, true);
  });
  addEventListener("keyup", ({ code }) => release(code));
  // The real releases will go to another window.
  addEventListener("blur", () => [...held.keys()].forEach(release));
  // A control that was clicked gives the keys back to the scene.
  addEventListener("click", ({ detail }) => detail > 0 && setTimeout(() => document.activeElement.blur()));
}

/** @param {Gallery} gallery @param {HTMLCanvasElement} canvas */
export function followPointer(gallery, canvas) {
  /** The pointer that is down. Further fingers leave it be. @type {?number} */
  let owner = null;
  const place = { x: WIDTH / 2, y: HEIGHT / 2 };

  /** @param {PointerEvent} event */
  const follow = ({ type, pointerId, pointerType, buttons, clientX, clientY }) => {
    if (owner !== null && owner !== pointerId) return;
    if (type === "pointerdown") canvas.setPointerCapture((owner = pointerId));
    if (type === "pointerup" || type === "pointercancel") owner = null;
    // A cancellation has no place of its own.
    if (type !== "pointercancel") {
      const { left, top, width, height } = canvas.getBoundingClientRect();
      place.x = WIDTH * Math.min(1, Math.max(0, (clientX - left) / width));
      place.y = HEIGHT * Math.min(1, Math.max(0, (clientY - top) / height));
    }
    const [grab, tool] = [1, 2].map((button) => owner !== null && (buttons & button) !== 0);
    gallery.setPointer({ ...place, grab, tool, finger: pointerType === "touch" });
  };
  for (const type of ["down", "move", "up", "cancel"]) canvas.addEventListener(`pointer${type}`, follow);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** Makes a button hold a key while it is pressed. @param {Gallery} gallery @param {HTMLElement} button @param {string} key */
export function holdWhilePressed(gallery, button, key) {
  const hold = (/** @type {boolean} */ down) => {
    button.classList.toggle("held", down);
    gallery.setKey(key, down);
  };
  button.addEventListener("pointerdown", ({ pointerId }) => {
    button.setPointerCapture(pointerId);
    hold(true);
  });
  button.addEventListener("lostpointercapture", () => hold(false));
  // A click that came from the keyboard or a screen reader.
  button.addEventListener("click", ({ detail }) => detail === 0 && gallery.tap(key));
  button.addEventListener("contextmenu", (event) => event.preventDefault());
}
