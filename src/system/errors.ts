export const Exit = { done: 0, failed: 1, usage: 2, changesRequested: 3, needsPerson: 4, pending: 5 } as const;
export type ExitCode = (typeof Exit)[keyof typeof Exit];

export interface Advice {
  hint?: string;
  /** An agent's sandbox may be the cause. */
  isDenial?: boolean;
}

/** What went wrong and what to type next. Any other error is a bug, and shows its stack. */
export class CollabError extends Error {
  readonly hint: string | undefined;
  readonly isDenial: boolean;
  readonly exit: ExitCode;

  constructor(message: string, options: Advice & { exit?: ExitCode; cause?: unknown } = {}) {
    super(message, { cause: options.cause });
    this.hint = options.hint;
    this.isDenial = options.isDenial ?? false;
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

export const DISK_FULL: Advice = { hint: "free some disk space and try again" };
export const DENIED: Advice = { hint: "check that path's owner and permissions", isDenial: true };

const diskAdvice: Record<string, Advice> = {
  ENOSPC: DISK_FULL,
  EDQUOT: DISK_FULL,
  EROFS: { hint: "make the file system writable", isDenial: true },
  EACCES: DENIED,
  EPERM: DENIED,
};

/** The error as a user should see it, or nothing when it is a bug. */
export function explain(error: unknown): CollabError | undefined {
  if (error instanceof CollabError) return error;
  const advice = diskAdvice[codeOf(error) ?? ""];
  return advice && new CollabError(messageOf(error), { ...advice, cause: error });
}
