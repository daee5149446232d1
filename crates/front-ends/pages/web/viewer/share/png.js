// A scene as a PNG file.

import { Camera } from "../board/camera.js";
import { paint } from "../board/paint.js";
import { h } from "../../shared/lib/dom.js";
import { inLightTheme } from "./colours.js";
import { Refusal } from "./deliver.js";

const SIDE = 1600;
const PIXEL_RATIO = 2;

/**
 * @param {import("../../shared/board/scene.js").Scene} scene
 * @returns {Promise<Blob>}
 */
export async function toPng(scene) {
  const canvas = h("canvas", { width: SIDE, height: SIDE });
  const context = canvas.getContext("2d");
  if (context) inLightTheme(() => paint(context, scene, new Camera(scene.n), PIXEL_RATIO));
  const file = context && (await new Promise((resolve) => canvas.toBlob(resolve, "image/png")));
  if (!file) throw new Refusal("The browser could not make the picture.");
  return file;
}
