import type { ImageRef } from "../../api/types";
import { getApi } from "../../edit/client";
import { h, withProps } from "../../ui/dom";
import { getImageUrl } from "../../ui/images";
import type { Rect } from "./art";

const canvasSize = 256;
const sampleOffsets = [0.25, 0.5, 0.75];

/** Returns the median colour that each letter of the component's map has on image, which is the drawn board. */
export async function sampleLetterColors(component: string, image: ImageRef): Promise<[letter: string, color: string][]> {
  const img = withProps(h("img"), { src: getImageUrl(image) });
  const [boxesByLetter] = await Promise.all([getApi<Record<string, Rect[]>>("data/map", { component }), img.decode()]);
  const context = new OffscreenCanvas(canvasSize, canvasSize).getContext("2d", { willReadFrequently: true });
  if (!context) return [];
  context.drawImage(img, 0, 0, canvasSize, canvasSize);
  const readPixel = (x: number, y: number) => context.getImageData(x * canvasSize, y * canvasSize, 1, 1).data;
  return Object.entries(boxesByLetter).map(([letter, boxes]) => {
    const pixels = boxes.flatMap(({ X, Y, W, H }) => sampleOffsets.flatMap(x => sampleOffsets.map(y => readPixel(X + x * W, Y + y * H))));
    const computeMedian = (channel: number) => Uint8Array.from(pixels, pixel => pixel[channel] ?? 0).sort()[pixels.length >> 1];
    return [letter, `rgb(${[0, 1, 2].map(computeMedian).join(" ")})`];
  });
}
