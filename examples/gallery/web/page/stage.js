// Paints the figures that sketch.rs lists.

export const WIDTH = 800;
export const HEIGHT = 600;

const [CIRCLE, POLYGON, REGION, TEXT] = [0, 1, 2, 3];

/** @param {HTMLCanvasElement} canvas @param {Float64Array} sketch */
export function paint(canvas, sketch) {
  const shownWidth = canvas.getBoundingClientRect().width;
  const width = Math.max(1, Math.round(shownWidth * devicePixelRatio));
  if (canvas.width !== width) [canvas.width, canvas.height] = [width, Math.round((width * HEIGHT) / WIDTH)];

  const pen = canvas.getContext("2d");
  pen.setTransform(width / WIDTH, 0, 0, width / WIDTH, 0, 0);
  pen.clearRect(0, 0, WIDTH + 1, HEIGHT + 1);
  pen.lineCap = pen.lineJoin = "round";
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  // Labels shrink less than the stage does, to stay readable on a phone.
  pen.font = `${Math.min(20, Math.max(14, (10 * WIDTH) / shownWidth))}px system-ui, sans-serif`;

  let at = 0;
  const next = () => sketch[at++];
  const outline = () => {
    const count = next();
    for (let i = 0; i < count; i++) pen.lineTo(next(), next());
    if (count > 2) pen.closePath();
  };

  let lastColour = -1;
  while (at < sketch.length) {
    const [kind, colour] = [next(), next()];
    if (colour !== lastColour) pen.fillStyle = pen.strokeStyle = css((lastColour = colour));
    pen.beginPath();
    if (kind === CIRCLE) {
      const radius = next();
      pen.arc(next(), next(), radius, 0, 2 * Math.PI);
      pen.fill();
    } else if (kind === POLYGON) {
      const radius = next();
      outline();
      pen.fill("evenodd");
      pen.lineWidth = 2 * radius;
      if (radius > 0) pen.stroke();
    } else if (kind === REGION) {
      for (let outlines = next(); outlines > 0; outlines--) {
        pen.moveTo(sketch[at + 1], sketch[at + 2]);
        outline();
      }
      pen.fill("evenodd");
    } else if (kind === TEXT) {
      const [x, y, length] = [next(), next(), next()];
      pen.fillText(String.fromCodePoint(...sketch.subarray(at, (at += length))), x, y);
    }
  }
}

/** @param {number} colour The top byte is how much of the background shows through. */
function css(colour) {
  return `rgb(${(colour >>> 16) & 255} ${(colour >>> 8) & 255} ${colour & 255} / ${1 - (colour >>> 24) / 255})`;
}
