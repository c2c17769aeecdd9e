import { getJson } from "./http";

/** The subset of JSON Schema that components/schema generates. */
export interface Schema {
  description?: string;
  $ref?: string;
  type?: "string" | "number" | "boolean" | "array" | "object";
  enum?: string[];
  anyOf?: Schema[];
  allOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | false;
  definitions?: Record<string, Schema>;
}

let cachedSchema: Schema | undefined;

export async function loadSchema(): Promise<Schema> {
  cachedSchema ??= await getJson<Schema>("schema");
  return cachedSchema;
}

/** Returns schema with all its alternatives, references and list elements. */
export function expandSchema(root: Schema, schema: Schema | false | undefined): Schema[] {
  if (!schema) return [];
  const referenced = root.definitions?.[schema.$ref?.split("/").at(-1) ?? ""];
  return [
    schema,
    ...[referenced, schema.items, ...(schema.anyOf ?? []), ...(schema.allOf ?? [])].flatMap(child => expandSchema(root, child)),
  ];
}

/** Returns the expanded schemas of the value at path, which has no list indexes. */
export function findSchemas(root: Schema, path: readonly string[]): Schema[] {
  return path.reduce(
    (schemas, key) => schemas.flatMap(schema => expandSchema(root, schema.properties?.[key] ?? schema.additionalProperties)),
    [root],
  );
}
