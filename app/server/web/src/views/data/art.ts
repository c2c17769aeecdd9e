import { submitEdit, submitUpload } from "../../edit/queue";
import { readAfterEdits, readTable } from "../../edit/read";
import type { Grid, Operation, Path, Versions } from "../../edit/types";
import { sanitizeFileName } from "../../ui/files";

export interface Rect {
  X: number;
  Y: number;
  W: number;
  H: number;
}

/** The JSON of artCrop in data_art.go. */
export interface ArtCrop {
  image: string;
  frame: Rect;
  rect: Rect;
  toFace: Record<"A" | "B" | "C" | "D" | "E" | "F", number>;
  fields: [string, string];
  focusPath?: Path;
  focus: [string, string];
  components?: string[];
}

/** The JSON of artTarget in data_art.go. */
export interface ArtTarget {
  field?: string;
  directory?: string;
  file?: string;
  bindingPath?: Path;
  components?: string[];
  versions: Versions;
  crop?: ArtCrop;
}

export interface ItemRef {
  component: string;
  id: string;
}

export const readArtTarget = (item: ItemRef): Promise<ArtTarget> => readAfterEdits<ArtTarget>("data/art", { ...item });

const listFields = (grid: Grid): string[] => grid.columns?.map(column => column.field) ?? [];

const getGridVersions = (grids: readonly Grid[]): Versions => Object.fromEntries(grids.map(({ file, version }) => [file, version]));

const addMissingColumns = (grid: Grid, fields: readonly string[]): Operation[] =>
  fields.filter(field => !listFields(grid).includes(field)).map(text => ({ type: "addColumn", table: grid.name, text }));

/** Returns the operations that set the fields of the item id to texts, and add the columns that are missing. */
function setItemFields(grid: Grid, id: string, fields: readonly string[], texts: readonly string[]): Operation[] {
  const row = grid.rows?.findIndex(candidate => candidate.id === id) ?? -1;
  if (grid.readOnlyReason || row < 0) throw new Error(grid.readOnlyReason ?? `${grid.file} has no row for ${id}.`);
  const allFields = [...listFields(grid), ...fields.filter(field => !listFields(grid).includes(field))];
  const cells = fields.map((field, index) => ({ row, column: allFields.indexOf(field), text: texts[index] ?? "" }));
  return [...addMissingColumns(grid, fields), { type: "setCells", table: grid.name, cells }];
}

const getExtension = (name: string): string => name.toLowerCase().split(".").at(-1)?.replace("jpg", "jpeg") ?? "";

/** Encodes file in the format of path's extension. */
async function convertImage(file: File, path: string): Promise<Blob> {
  const extension = getExtension(path);
  if (extension === getExtension(file.name)) return file;
  const bitmap = ["png", "jpeg"].includes(extension) && (await createImageBitmap(file).catch(() => undefined));
  if (!bitmap) throw new Error(`The design reads ${path}, so the image must be in that format.`);
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  const context = canvas.getContext("2d");
  if (context && extension === "jpeg") {
    context.fillStyle = "white";
    context.fillRect(0, 0, bitmap.width, bitmap.height);
  }
  context?.drawImage(bitmap, 0, 0);
  return canvas.convertToBlob({ type: `image/${extension}`, quality: 0.95 });
}

/** Copies file into the game, and makes it the art of item. */
export async function assignArt(item: ItemRef, file: File): Promise<void> {
  if (!/^(svg|png|webp|jpeg|gif|tiff?)$/.test(getExtension(file.name)))
    throw new Error(`${file.name} is not a PNG, JPEG, WebP, GIF, TIFF or SVG image.`);
  const { field, directory, file: path, versions, bindingPath, components = [] } = await readArtTarget(item);
  if (path) {
    await submitUpload(path, await convertImage(file, path), versions[path]);
    return;
  }
  if (!field) throw new Error("This design shows no image from a column. Add an image layer to it in Design.");
  const [grid, others] = await Promise.all([readTable(item.component), Promise.all(components.map(readTable))]);
  if (grid.readOnlyReason) throw new Error(grid.readOnlyReason);
  const upload = await submitUpload((directory ?? "art/") + sanitizeFileName(file.name), file);
  if (!upload?.path) return;
  const operations = setItemFields(grid, item.id, [field], [upload.path.slice(directory?.length ?? 0)]);
  operations.push(...others.flatMap(other => addMissingColumns(other, [field])));
  if (bindingPath) operations.push({ type: "set", path: bindingPath, value: `{item.${field}}` });
  await submitEdit({ label: "Set the art", versions: { ...(bindingPath && versions), ...getGridVersions([grid, ...others]) }, operations });
}

/** Writes the percentages to item's row. The first time, it also makes the layer read them. */
export async function saveFocus(item: ItemRef, { versions }: ArtTarget, crop: ArtCrop, percentages: readonly number[]): Promise<void> {
  const [grid, others] = await Promise.all([readTable(item.component), Promise.all((crop.components ?? []).map(readTable))]);
  const operations = [
    ...setItemFields(grid, item.id, crop.fields, percentages.map(String)),
    ...others.flatMap(other => addMissingColumns(other, crop.fields)),
  ];
  if (crop.focusPath) operations.push({ type: "set", path: crop.focusPath, value: crop.focus });
  const gridVersions = getGridVersions([grid, ...others]);
  await submitEdit({ label: "Move the art", versions: crop.focusPath ? { ...gridVersions, ...versions } : gridVersions, operations });
}
