import { CUT, maskTokens } from "./redact.ts";

const LONGEST_TOKEN = 8000;

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** Without what a terminal would act on: escape sequences, and control characters other than tab and line feed. */
export function printable(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
  return text.replace(/\x1b\[[0-9;?]*[a-zA-Z]|[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069\ufdd0-\ufdef]/gu, "");
}

export function firstLine(text: string): string {
  return text.trim().split(/\r?\n/, 1)[0] ?? "";
}

/** Cuts between words where it can. Tokens are masked first, since half of one has no shape to be known by. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  const words = maskTokens(text.slice(0, length + LONGEST_TOKEN))
    .slice(0, length)
    .replace(/(?<=\S)\s\S{0,200}$/, "");
  return words.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "") + CUT;
}

/** The end of a program's output, cut as safely as by `clip`. */
export function tailOf(output: string, length: number): string {
  const text = output.trimEnd();
  return text.length <= length ? text : CUT + maskTokens(text.slice(-length - LONGEST_TOKEN)).slice(1 - length);
}

/** A title that fits on a line, from text of any length. */
export function titleOf(text: string): string {
  return clip(oneLine(firstLine(text)), 100);
}

/** As one word of a POSIX shell. */
export function quoteForShell(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
