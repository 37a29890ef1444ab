// Views mark emphasis with Unicode noncharacters, not escape codes. A surface can then remove every control
// character, whoever wrote it, before it adds colour of its own.
const FIRST_MARK = 0xfdd0;
const codes = [0, 1, 2, 31, 32, 33, 36];

function styled(code: number): (text: string) => string {
  const mark = String.fromCharCode(FIRST_MARK + codes.indexOf(code));
  return (text) => `${mark}${text}\ufdd0`;
}

export const bold = styled(1);
export const dim = styled(2);
export const red = styled(31);
export const green = styled(32);
export const yellow = styled(33);
export const cyan = styled(36);

const marks = /[\ufdd0-\ufdd6]/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const controls = /\x1b\[[0-9;?]*[a-zA-Z]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

export function toPlain(text: string): string {
  return text.replace(controls, "").replace(marks, "");
}

export function toColour(text: string): string {
  return text.replace(controls, "").replace(marks, (mark) => `\x1b[${codes[mark.charCodeAt(0) - FIRST_MARK]}m`);
}

export function indent(text: string, width = 2): string {
  return text.replace(/^(?=.)/gm, " ".repeat(width));
}

/** Joins the parts that are there, one to a line. */
export function lines(...parts: (string | false | undefined | 0)[]): string {
  return parts.filter((part) => typeof part === "string").join("\n");
}

/** Joins the parts that have text, with an empty line between them. */
export function paragraphs(...parts: (string | false | undefined | 0)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** Rows in aligned columns. */
export function table(rows: string[][]): string {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, column) => {
      widths[column] = Math.max(widths[column] ?? 0, toPlain(cell).length);
    });
  }
  const pad = (cell: string, column: number) => cell + " ".repeat((widths[column] ?? 0) - toPlain(cell).length);
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
