import { accessSync, constants, mkdirSync, readFileSync, renameSync, rmSync, unlinkSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { codeOf } from "./errors.ts";

export function readIfPresent(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "EISDIR"].includes(codeOf(error) ?? "")) return undefined;
    throw error;
  }
}

/** For files that only cache: one that is missing or damaged reads as nothing. */
export function readJsonCache<T>(path: string): T | undefined {
  try {
    return JSON.parse(readFileSync(path, "utf8")) as T;
  } catch {
    return undefined;
  }
}

/** A reader sees the old content or the new, whenever the writer dies. */
export function writeAtomically(path: string, content: string | Buffer, mode?: number): void {
  const draft = `${path}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(draft, content, { mode });
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

/** For files that only save time, which a sandbox or a full disk may not allow. */
export function writeCache(path: string, content: string): void {
  try {
    writeAtomically(path, content);
  } catch {
    // The next reader works it out again.
  }
}

/** False when it was not there. Unlike `rmSync`, it loads no code for folders. */
export function removeFile(path: string): boolean {
  try {
    unlinkSync(path);
    return true;
  } catch (error) {
    if (codeOf(error) === "ENOENT") return false;
    throw error;
  }
}

export function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * `join` for a tidy folder and plain names. Node's own walks every character, and after a hundred paths V8 spends 6 ms
 * on optimising that.
 */
export function under(folder: string, ...names: string[]): string {
  return sep === "/" ? [folder, ...names].join(sep) : join(folder, ...names);
}

export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== ".." && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}
