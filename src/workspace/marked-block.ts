import { existsSync, readFileSync, rmSync } from "node:fs";
import { CollabError } from "../system/errors.ts";
import { rewriteFile } from "../system/rewrite.ts";

/** The lines around our part of a file that is somebody else's. */
export interface Marks {
  start: string;
  end: string;
}

/** Adds the block or brings it up to date, and leaves every other byte alone. True when the file changed. */
export function writeBlock(path: string, marks: Marks, body: string): boolean {
  const text = readBytes(path);
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const block = Buffer.from([marks.start, ...body.trimEnd().split(/\r?\n/), marks.end].join(eol)).toString("latin1");
  const parts = split(path, text, marks);
  const updated = parts ? `${parts.before}${block}${parts.after}` : `${text}${text && eol}${block}${eol}`;
  if (updated === text) return false;
  rewriteFile(path, Buffer.from(updated, "latin1"));
  return true;
}

/** Undoes `writeBlock`, and deletes a file that held nothing else. True when there was a block. */
export function removeBlock(path: string, marks: Marks): boolean {
  const parts = split(path, readBytes(path), marks);
  if (!parts) return false;
  const rest = parts.before.replace(/\r?\n$/, "") + parts.after.replace(/^\r?\n/, "");
  if (rest === "") rmSync(path);
  else rewriteFile(path, Buffer.from(rest, "latin1"));
  return true;
}

/** The text of a file without the block. */
export function readAroundBlock(path: string, marks: Marks): string {
  const text = readBytes(path);
  const parts = split(path, text, marks);
  return new TextDecoder().decode(Buffer.from(parts ? parts.before + parts.after : text, "latin1")).trim();
}

function split(path: string, text: string, marks: Marks): { before: string; after: string } | undefined {
  const start = text.indexOf(marks.start);
  if (start < 0) return undefined;
  const end = text.indexOf(marks.end, start);
  if (end < 0) {
    throw new CollabError(`${path} has the line ${marks.start} but no ${marks.end} after it`, {
      hint: "put that line back, or delete what is left of the block",
    });
  }
  return { before: text.slice(0, start), after: text.slice(end + marks.end.length) };
}

/** Latin-1 maps each byte to one character and back, whatever the file's encoding is. */
function readBytes(path: string): string {
  return existsSync(path) ? readFileSync(path, "latin1") : "";
}
