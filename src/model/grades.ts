/** Worst first. */
export const severities = ["critical", "high", "medium", "minor"] as const;
export type Severity = (typeof severities)[number];

export const statuses = ["APPROVED", "MINOR_ISSUES", "CHANGES_REQUESTED"] as const;
export type Status = (typeof statuses)[number];
