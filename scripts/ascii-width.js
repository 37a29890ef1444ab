import { stripVTControlCharacters } from "node:util";

export default function asciiWidth(text) {
  return stripVTControlCharacters(text).length;
}
