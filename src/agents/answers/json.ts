export interface FoundJson {
  value: Record<string, unknown>;
  /** What the answer says around it. */
  rest: string;
}

/** The one JSON object with this key in an answer: the whole answer, a fenced block, or a span amid prose. */
export function findJsonObject(answer: string, key: string): FoundJson | undefined {
  const text = answer.trim();
  const fenced = [...text.matchAll(/^[ \t]*```[a-z]*[ \t]*\r?\n([\s\S]*?)\n[ \t]*```/gim)].map(
    (match) => match[1] ?? "",
  );
  const end = text.lastIndexOf("}") + 1;
  const starts = [...text.matchAll(/\{\s*"/g)].slice(0, 20).map(({ index }) => index);
  for (const candidate of [text, ...fenced, ...starts.map((start) => text.slice(start, end))]) {
    const value = parseObject(candidate);
    if (value && key in value) return { value, rest: text.replaceAll(candidate, "") };
  }
  return undefined;
}

function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === "object" && value && !Array.isArray(value) ? (value as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}
