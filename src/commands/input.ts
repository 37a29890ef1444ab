import ms, { type StringValue } from "ms";
import { usageError } from "../system/errors.ts";
import type { Command, Field, Fields, Input } from "./definition.ts";

const MAX_TEXT_LENGTH = 100_000;
const MAX_TIMER_MS = 2 ** 31 - 1;

/** Checks what any surface was given against the command's fields. */
export function parseInput(command: Command, given: Record<string, unknown>): Input<Fields> {
  const help = `see \`gitcollab ${command.name} --help\``;
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(command.input, name));
  if (unknown) throw usageError(`${command.name} takes no ${unknown}`, help);
  const input: Input<Fields> = {};
  for (const [name, field] of Object.entries(command.input)) {
    const refuse = (problem: string): never => {
      throw usageError(`${field.positional ? `<${name}>` : `--${flagName(name)}`} ${problem}`, help);
    };
    const value = given[name];
    const isMissing = value === undefined || value === null || (Array.isArray(value) && value.length === 0);
    if (isMissing && field.required) refuse("is required");
    if (!isMissing) input[name] = parseValue(field, value, refuse);
  }
  return input;
}

export function flagName(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

function parseValue(field: Field, value: unknown, refuse: (problem: string) => never): Input<Fields>[string] {
  const asText = (item: unknown): string => {
    if (Array.isArray(item)) return refuse("can be given only once");
    if (typeof item !== "string") return refuse("must be text");
    if (item.trim() === "") refuse("is empty");
    if (item.includes("\0")) refuse("contains a NUL character");
    if (item.length > MAX_TEXT_LENGTH) refuse(`is longer than ${MAX_TEXT_LENGTH} characters`);
    if (!field.choices) return item;
    const plain = (word: string) => word.toLowerCase().replace(/[ _]/g, "-");
    return (
      field.choices.find((choice) => plain(choice) === plain(item)) ??
      refuse(`must be one of ${field.choices.join(", ")}`)
    );
  };
  switch (field.type) {
    case "text":
      return asText(value);
    case "texts":
      return [value].flat().map(asText);
    case "names":
      return [value].flat().flatMap((item) =>
        asText(item)
          .split(/[\s,]+/)
          .filter(Boolean),
      );
    case "flag":
      return typeof value === "boolean" ? value : refuse("must be true or false");
    case "count":
      return /^[1-9]\d{0,14}$/.test(String(value)) ? Number(value) : refuse("must be a whole number, 1 or more");
    case "duration": {
      const text = asText(typeof value === "number" ? String(value) : value);
      const length = /^[\d.]+$/.test(text) ? Number(text) * 1000 : ms(text as StringValue);
      return length >= 0 ? Math.min(length, MAX_TIMER_MS) : refuse("must be a duration, such as 90s, 5m or 2h");
    }
  }
}
