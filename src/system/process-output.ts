const longestLine = 16 * 1024 * 1024;

/** Keeps the last `limit` characters of what it is given. */
export function tail(limit: number) {
  let kept = "";
  return {
    add(text: string): void {
      kept += text;
      if (kept.length > 2 * limit) kept = kept.slice(-limit);
    },
    text: (): string => kept.slice(-limit),
  };
}

export function lineSplitter(onLine: (line: string) => void) {
  let partial = "";
  const emit = () => {
    onLine(partial.endsWith("\r") ? partial.slice(0, -1) : partial);
    partial = "";
  };
  return {
    add(text: string): void {
      text.split("\n").forEach((piece, index) => {
        if (index > 0) emit();
        partial += piece;
      });
      if (partial.length > longestLine) emit();
    },
    flush(): void {
      if (partial) emit();
    },
  };
}
