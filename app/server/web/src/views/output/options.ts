import { getApi } from "../../edit/client";

export interface Target {
  name: string;
  summary: string;
  settings?: { key: string; doc: string; isBool: boolean; isNumber: boolean; choices?: string[] }[];
  products?: string;
}

export const fetchOutputOptions = (): Promise<{ papers: string[]; targets: Target[] }> => getApi("outputs");

export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
