import type { ImageRef } from "../api/types";

export const getImageUrl = (image: ImageRef, hasGuides = false): string => `images/${image.key}${hasGuides ? "?guides" : ""}`;

/** Sets the source of img, which shows its old image until the new one loads. Unless isEager, it loads when scrolled to. */
export function loadImage(img: HTMLImageElement, url: string, isEager = false): void {
  if (img.getAttribute("src") === url && !img.classList.contains("failed")) return;
  img.classList.remove("failed");
  delete img.parentElement?.dataset.failure;
  img.loading = isEager ? "eager" : "lazy";
  img.onerror = () => void showFailureReason(img, url);
  img.src = url;
}

export function reloadFailedImages(container: Element): void {
  for (const img of container.querySelectorAll<HTMLImageElement>("img.failed")) loadImage(img, img.getAttribute("src") ?? "");
}

// A corrupt image file may be detected only while rendering, and the response's body then has the reason.
async function showFailureReason(img: HTMLImageElement, url: string): Promise<void> {
  img.classList.add("failed");
  const response = await fetch(url).catch(() => undefined);
  if (img.getAttribute("src") !== url || !img.parentElement) return;
  if (!response || response.status === 404) img.parentElement.dataset.failure = "";
  else if (!response.ok) img.parentElement.dataset.failure = await response.text();
  else if (img.dataset.retriedUrl !== url) {
    img.dataset.retriedUrl = url;
    loadImage(img, url, true);
  }
}
