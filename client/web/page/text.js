// Lines of text, set in the site's font or else in any of the device's that has the characters.
/** @typedef {{text: string, pixels: number, bold: boolean}} Line */

const canvas = document.createElement("canvas");
const context = /** @type {CanvasRenderingContext2D} */ (
  canvas.getContext("2d", { willReadFrequently: true })
);

/** @type {(pixels: number, bold: boolean) => string} */
const fontOf = (pixels, bold) => `${bold ? 700 : 400} ${pixels}px "Breakout Inter", sans-serif`;

/** If a font fails to arrive, the device's own takes its place. */
export function loadFonts() {
  return Promise.allSettled([false, true].map((bold) => document.fonts.load(fontOf(16, bold))));
}

/** @param {Line} line */
export function measure({ text, pixels, bold }) {
  context.font = fontOf(pixels, bold);
  return Math.ceil(context.measureText(text).width);
}

/** @type {(line: Line, baseline: number, width: number, height: number) => Uint8ClampedArray} */
export function draw({ text, pixels, bold }, baseline, width, height) {
  if (canvas.width < width || canvas.height < height) {
    canvas.width = Math.max(canvas.width, width);
    canvas.height = Math.max(canvas.height, height);
  }
  context.clearRect(0, 0, width, height);
  context.font = fontOf(pixels, bold);
  context.fillStyle = "white";
  context.fillText(text, 0, baseline);
  return context.getImageData(0, 0, width, height).data;
}
