/** One thing that an agent or a check was seen to do. Streamed and kept in a transcript; never an event. */
export type Activity =
  | { kind: "read"; path: string }
  | { kind: "edit"; path: string }
  | { kind: "run"; command: string }
  | { kind: "ran"; command: string; exitCode?: number; output?: string }
  | { kind: "tool"; name: string; detail?: string }
  | { kind: "say"; text: string }
  | { kind: "note"; text: string };

export type OnActivity = (activity: Activity) => void;
