/** What the page can do. Set-up and `sync` are left to the terminal. */
export const offered = [
  "accept",
  "reject",
  "rule",
  "reopen",
  "verdict",
  "resume",
  "stop",
  "say",
  "decide",
  "task add",
  "task block",
  "task release",
] as const;

export type Action = (typeof offered)[number];
