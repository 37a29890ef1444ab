export interface FoundJson {
  /** With its keys in lower case, at every depth. */
  value: Record<string, unknown>;
  /** What the answer says around it. */
  rest: string;
  /** A key that an object has twice. `JSON.parse` keeps only the last value. */
  repeated?: string;
}

const MAX_CANDIDATES = 20;
const MAX_DEPTH = 20;

/** The first JSON object with this key in an answer: the whole answer, a fenced block, or a span amid prose. */
export function findJsonObject(answer: string, key: string): FoundJson | undefined {
  const starts = /\{\s*"/g;
  for (let tried = 0, start = starts.exec(answer); start && tried < MAX_CANDIDATES; tried++) {
    const span = scanObject(answer, start.index);
    const value = span && parseObject(span.text);
    if (value && key in value) return { value, rest: answer.replaceAll(span.text, ""), repeated: span.repeated };
    // An object inside another is not the answer.
    if (value) starts.lastIndex = start.index + span.text.length;
    start = starts.exec(answer);
  }
  return undefined;
}

/** The text from an opening brace to the one that closes it. */
function scanObject(answer: string, start: number): { text: string; repeated?: string } | undefined {
  const tokens = /[{}[\]]|("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|"/g;
  const open: Set<string>[] = [];
  let repeated: string | undefined;
  tokens.lastIndex = start;
  for (let token = tokens.exec(answer); token && open.length <= MAX_DEPTH; token = tokens.exec(answer)) {
    const [text, string = "", colon] = token;
    if (text === '"') return undefined;
    if (text === "{" || text === "[") open.push(new Set());
    if (text === "}" || text === "]") open.pop();
    if (open.length === 0) return { text: answer.slice(start, tokens.lastIndex), repeated };
    if (!colon) continue;
    if (open.at(-1)?.has(string.toLowerCase())) repeated = string;
    open.at(-1)?.add(string.toLowerCase());
  }
  return undefined;
}

function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(text, (_, value) =>
      typeof value === "object" && value && !Array.isArray(value)
        ? Object.fromEntries(Object.entries(value).map(([key, each]) => [key.toLowerCase(), each]))
        : value,
    );
  } catch {
    return undefined;
  }
}
