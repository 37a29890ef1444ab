export const Exit = { done: 0, failed: 1, usage: 2, changesRequested: 3, needsPerson: 4, pending: 5 } as const;
export type ExitCode = (typeof Exit)[keyof typeof Exit];

/** What went wrong and what to type next. Any other error is a bug, and shows its stack. */
export class CollabError extends Error {
  readonly hint: string | undefined;
  readonly exit: ExitCode;

  constructor(message: string, options: { hint?: string; exit?: ExitCode; cause?: unknown } = {}) {
    super(message, { cause: options.cause });
    this.hint = options.hint;
    this.exit = options.exit ?? Exit.failed;
  }
}

export function usageError(message: string, hint?: string): CollabError {
  return new CollabError(message, { hint, exit: Exit.usage });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** For a place that keeps an error as one text. */
export function withHint({ message, hint }: CollabError, separator = "\n"): string {
  return hint ? `${message}${separator}${hint}` : message;
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

const diskHints: Record<string, string> = {
  ENOSPC: "free some disk space and try again",
  EDQUOT: "free some disk space and try again",
  EROFS: "the file system is read-only here; inside an agent's sandbox, use gitcollab's MCP tools",
  EACCES: "check the file's owner and permissions",
  EPERM: "check the file's owner and permissions; inside an agent's sandbox, use gitcollab's MCP tools",
};

/** The error as a user should see it, or nothing when it is a bug. */
export function explain(error: unknown): CollabError | undefined {
  if (error instanceof CollabError) return error;
  const hint = diskHints[codeOf(error) ?? ""];
  return hint ? new CollabError(messageOf(error), { hint, cause: error }) : undefined;
}
