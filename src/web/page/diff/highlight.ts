import type { Emitter } from "highlight.js";
import hljs from "highlight.js/lib/common";

export interface Token {
  text: string;
  scope?: string;
}

/** Longer lines are generated code, on which some grammars take seconds. */
const MAX_LINE = 1000;

/** Collects tokens in place of highlight.js's HTML, so that code never passes through markup. */
class TokenList implements Emitter {
  tokens: Token[] = [];
  private scopes: string[] = [];

  addText(text: string): void {
    this.tokens.push({ text, scope: this.scopes.at(-1) });
  }
  startScope(name: string): void {
    this.scopes.push(name.split(".")[0] ?? name);
  }
  endScope(): void {
    this.scopes.pop();
  }
  openNode = this.startScope;
  closeNode = this.endScope;
  __addSublanguage(inner: Emitter): void {
    this.tokens.push(...(inner as TokenList).tokens);
  }
  finalize(): void {}
  toHTML(): string {
    return "";
  }
}

hljs.configure({ __emitter: TokenList });

/** The tokens of each line. Their texts always add up to the line. */
export function highlight(path: string, lines: string[]): Token[][] {
  const language = path.split(/[./]/).at(-1) ?? "";
  const plain = lines.map((text) => [{ text }]);
  if (!hljs.getLanguage(language) || lines.some((line) => line.length > MAX_LINE)) return plain;
  const code = lines.join("\n");
  const { tokens } = hljs.highlight(code, { language, ignoreIllegals: true })._emitter as TokenList;
  // A grammar that fails gives up half-way, and the person must still see all of the code.
  if (tokens.map(({ text }) => text).join("") !== code) return plain;
  const rows: Token[][] = [[]];
  for (const { text, scope } of tokens) {
    text.split("\n").forEach((part, at) => {
      if (at > 0) rows.push([]);
      if (part) rows.at(-1)?.push({ text: part, scope });
    });
  }
  return rows;
}
