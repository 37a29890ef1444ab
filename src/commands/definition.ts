import type { Context, Session } from "../flows/context.ts";
import type { ExitCode } from "../system/errors.ts";

interface FieldTypes {
  text: string;
  flag: boolean;
  /** A whole number, 1 or more. */
  count: number;
  /** Typed as `90s` or `5m`, or as seconds; the handler gets milliseconds. */
  duration: number;
  /** May be given more than once. */
  texts: string[];
  /** May be given more than once, or separated by commas. */
  names: string[];
}

export interface Field {
  type: keyof FieldTypes;
  help: string;
  short?: string;
  /** Given by position on the command line. A `texts` field takes all remaining words, those after `--` too. */
  positional?: true;
  required?: true;
  choices?: readonly string[];
  /** Names an agent of the config, which a shell can complete. */
  isAgent?: true;
}

export type Fields = Record<string, Field>;

type ValueOf<F extends Field> = F extends { choices: readonly (infer Choice)[] } ? Choice : FieldTypes[F["type"]];

export type Input<F extends Fields> = {
  [Name in keyof F]: F[Name] extends { required: true } ? ValueOf<F[Name]> : ValueOf<F[Name]> | undefined;
};

/** `data` is for `--json` and programs, `text` for people and models. */
export interface Outcome {
  data: unknown;
  text: string;
  exit?: ExitCode;
}

export type Group = "set up" | "review" | "decide" | "unattended" | "share" | "read" | "connect";

interface Description<F extends Fields> {
  /** The words after `gitcollab`, such as `agent add`. */
  name: string;
  group: Group;
  summary: string;
  /** The person's commands are refused for agents, and absent from MCP. */
  who: "anyone" | "person";
  /** Makes sense in a terminal only, so it is absent from MCP and the web page. */
  terminalOnly?: true;
  input: F;
}

type Loader<Given, F extends Fields> = () => Promise<(given: Given, input: Input<F>) => Promise<Outcome>>;

/** One operation, defined once for the command line, MCP and the web page. Its handler loads only when it runs. */
export type Command<F extends Fields = Fields> = Description<F> &
  ({ needs: "init" | "repository"; load: Loader<Context, F> } | { needs: "nothing"; load: Loader<Session, F> });

export function defineCommand<const F extends Fields>(command: Command<F>): Command {
  return command as unknown as Command;
}
