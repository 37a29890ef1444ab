// In the strict form that every vendor accepts: an object at the root, every property required, no others allowed.

export function objectOf(properties: Record<string, object>): object {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

export const string = { type: "string" };
export const listOf = (items: object): object => ({ type: "array", items });
const oneOf = (...values: string[]): object => ({ type: "string", enum: values });

export const reviewSchema = objectOf({
  summary: string,
  findings: listOf(
    objectOf({
      severity: oneOf("critical", "high", "medium", "minor"),
      file: string,
      line: { type: "integer" },
      title: string,
      detail: string,
    }),
  ),
  earlier: listOf(objectOf({ id: string, state: oneOf("fixed", "withdrawn", "open"), note: string })),
  commands: listOf(string),
  status: oneOf("APPROVED", "MINOR_ISSUES", "CHANGES_REQUESTED", "UNABLE_TO_REVIEW"),
});

export const buildSchema = objectOf({
  subject: string,
  summary: string,
  replies: listOf(objectOf({ id: string, answer: oneOf("fixed", "declined"), text: string })),
});
