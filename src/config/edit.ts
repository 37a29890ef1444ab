import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { ConfigFile } from "./file.ts";
import { parseSettings } from "./validate.ts";

/** Sets the key at a path such as `["agents", "codex", "role"]`, or removes it when there is no value. */
export interface Edit {
  key: string[];
  value?: unknown;
}

/** The file as it would be after the edits, validated. Nothing is written. */
export async function editConfigFile(file: ConfigFile, edits: Edit[]): Promise<ConfigFile> {
  const settings = parseSettings(edits.reduce<unknown>(applyEdit, file.settings), "nothing was changed");
  if (isDeepStrictEqual(settings, file.settings)) return file;
  const before = new TextDecoder().decode(Buffer.from(file.text));
  const text = isJson(file.path, before) ? toJson(file.path, before, edits) : await toYaml(before, edits);
  return { path: file.path, settings, text: before.includes("\r\n") ? text.replace(/\r?\n/g, "\r\n") : text };
}

function applyEdit(data: unknown, { key: [name, ...rest], value }: Edit): unknown {
  if (name === undefined) return value;
  const entries = new Map(Object.entries(typeof data === "object" && data !== null ? data : {}));
  if (value === undefined && !entries.has(name)) return data;
  const inner = applyEdit(entries.get(name), { key: rest, value });
  if (inner === undefined) entries.delete(name);
  else entries.set(name, inner);
  return Object.fromEntries(entries);
}

/** A file without an ending may hold either. */
function isJson(path: string, text: string): boolean {
  if (/\.(json|ya?ml)$/.test(path)) return path.endsWith(".json");
  try {
    return Boolean(JSON.parse(text));
  } catch {
    return false;
  }
}

function toJson(path: string, before: string, edits: Edit[]): string {
  const section = basename(path) === "package.json" ? ["gitcollab"] : [];
  const whole = edits.reduce(
    (data, { key, value }) => applyEdit(data, { key: [...section, ...key], value }),
    JSON.parse(before.trim() || "{}"),
  );
  return `${JSON.stringify(whole, null, /^[ \t]+(?=")/m.exec(before)?.[0] ?? 2)}\n`;
}

/** Edits the document in place, which keeps its comments. */
async function toYaml(before: string, edits: Edit[]): Promise<string> {
  const { isCollection, parseDocument } = await import("yaml");
  const document = parseDocument(before);
  for (const { key, value } of edits) {
    const parent = key.slice(0, -1);
    if (parent.length > 0 && document.hasIn(parent) && !isCollection(document.getIn(parent))) document.deleteIn(parent);
    if (value !== undefined) document.setIn(key, document.createNode(value));
    else if (document.hasIn(key)) document.deleteIn(key);
  }
  return document.toString({ lineWidth: 0 });
}
