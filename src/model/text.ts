export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

export function firstLine(text: string): string {
  return text.trim().split(/\r?\n/, 1)[0] ?? "";
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

/** A title that fits on a line, from text of any length. */
export function titleOf(text: string): string {
  return clip(oneLine(firstLine(text)), 100);
}
