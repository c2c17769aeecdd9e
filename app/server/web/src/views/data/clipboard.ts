import { h } from "../../ui/dom";

/** Parses the tab-separated text that spreadsheet programs copy. A quotation mark is literal unless it encloses a whole cell. */
export function parseClipboardText(text: string): string[][] {
  const rows: string[][] = [];
  let row: string[] = [];
  const cellPattern = /(?:"((?:[^"]|"")*)"|([^\t\n]*))([\t\n])/gy;
  for (const [, quoted, plain = "", separator] of text.replace(/\r\n?/g, "\n").replace(/\n?$/, "\n").matchAll(cellPattern)) {
    // Spreadsheets quote only a cell that needs it, so "Run!" keeps its quotation marks.
    row.push(quoted === undefined ? plain : /[\t\n"]/.test(quoted) ? quoted.replaceAll('""', '"') : `"${quoted}"`);
    if (separator === "\n") {
      rows.push(row);
      row = [];
    }
  }
  return rows;
}

function createHtmlCell(text: string): HTMLElement {
  const lineBreak = () => Object.assign(h("br"), { style: "mso-data-placement:same-cell" });
  const cell = h(
    "td",
    text.split("\n").map((line, index) => [index > 0 && lineBreak(), line]),
  );
  if (String(Number(text)) !== text) {
    // The text format of Excel and of LibreOffice, so that "=A1" is no formula and "1/2" no date.
    cell.setAttribute("style", String.raw`mso-number-format:"\@"`);
    cell.setAttribute("sdnum", "1033;0;@");
  }
  return cell;
}

export function writeClipboard(data: DataTransfer, rows: readonly string[][]): void {
  const quoteCell = (text: string) => (/[\t\n]|^"/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  data.setData("text/plain", rows.map(row => row.map(quoteCell).join("\t")).join("\n"));
  data.setData(
    "text/html",
    h(
      "table",
      rows.map(row => h("tr", row.map(createHtmlCell))),
    ).outerHTML,
  );
}
