export const changeId = {
  type: "text",
  help: "The change, by a prefix of its id; the obvious one by default",
  positional: true,
} as const;
export const findingId = {
  type: "text",
  help: "The finding, by a prefix of its id",
  positional: true,
  required: true,
} as const;
export const timeout = { type: "duration", help: "How long to wait before exiting with 5; 570s by default" } as const;

/** Under the ten minutes that agents allow a command. */
export const DEFAULT_WAIT_MS = 570_000;

export function message<const Help extends string>(help: Help) {
  return { type: "text", short: "m", help } as const;
}
