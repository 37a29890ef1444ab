import type { CollabError } from "../system/errors.ts";
import { cyan, lines, red } from "./style.ts";

export function errorText({ message, hint }: CollabError): string {
  return lines(`${red("error:")} ${message}`, hint && `${cyan("hint:")} ${hint}`);
}
