type Variables = Readonly<Record<string, string | undefined>>;

const MASK = "[redacted]";

const secretWord =
  /(^|[_:./-])(TOKEN|SECRETS?|PASS(WORD|WD|PHRASE)?|PWD(?<=_PWD)|PAT|KEY|CREDENTIALS?|AUTH(ORIZATION)?|COOKIE|DSN|SALT)($|[_-])|(TOKEN|SECRET|PASSWORD|APIKEY)$/i;
const aboutASecret = /_(FILE|PATH|DIR|SOCK|SOCKET|NAME|TYPE|MODE|METHOD|PROVIDER|HELPER|TTL|LIMIT)$|^GIT_CONFIG_KEY_/i;
const placeholder =
  /^(password|secret|changeme|example|postgres|testing|default|disabled|enabled|undefined|required)$/i;
const urlPassword = /(?<=:\/\/[^\s/:@]{0,200}:)[^\s/@]{1,500}(?=@)/g;

const tokenShapes = [
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:(?:\s|\\[nr])+(?:[\w-]+: .*|[A-Za-z0-9+/=]{16,}))+(?:(?:\s|\\[nr]|[A-Za-z0-9+/=]){0,40}-----END [A-Z ]{0,40}-----)?/,
  /(?<![\w-])sk-(?:(?:ant|proj|svcacct|admin|or)-[\w-]{20,}|[A-Za-z0-9]{20,})/,
  /\b(?:gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}|npm_[A-Za-z0-9]{36}|pypi-AgE[\w-]{40,})/,
  /\b(?:(?:AKIA|ASIA)[A-Z0-9]{16}\b|AIza[\w-]{35}|ya29\.[\w-]{30,}|hf_[A-Za-z0-9]{30,})/,
  /\b(?:xox[abeprs]-\d[\w-]{15,}|[rs]k_(?:live|test)_[A-Za-z0-9]{16,})/,
  /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/,
  /(?<=\b(?:Bearer|[Aa]uthorization: Basic) )(?=[\w.~+/-]{0,200}\d)[\w.~+/-]{20,}=*/,
  urlPassword,
];

/** Where text was cut short. */
export const CUT = "…";
const SHORTEST_PIECE = 4;
let shapes: RegExp | undefined;

/** Replaces the given values, what a cut has left of one, and whatever has the shape of a well-known token. */
export function redactorFor(secrets: string[]): (text: string) => string {
  const forms = new Set(secrets.flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1), ...linesOf(secret)]));
  const literals = [...forms].sort((a, b) => b.length - a.length);
  return (text) => {
    const rest = literals.reduce((left, secret) => left.replaceAll(secret, MASK), text);
    return maskTokens(rest.includes(CUT) ? literals.reduce(maskPieces, rest) : rest);
  };
}

export function maskTokens(text: string): string {
  // Each shape has one of these, and compiling them all takes half a millisecond.
  if (!/\S{16}|:\/\/|-----/.test(text)) return text;
  shapes ??= new RegExp(tokenShapes.map((shape) => shape.source).join("|"), "g");
  return text.replace(shapes, MASK);
}

export function isSecretName(name: string): boolean {
  return secretWord.test(name) && !aboutASecret.test(name);
}

/** The values of variables that are named like secrets, and the passwords in URLs. */
export function secretsInEnvironment(variables: Variables): string[] {
  return Object.entries(variables).flatMap(([name, value = ""]) =>
    [...(isSecretName(name) ? [value.trim()] : []), ...(value.match(urlPassword) ?? [])].filter(isDistinctive),
  );
}

/** A private file's values are secret under any name, unless they read as plain settings. */
export function secretsInFile(variables: Variables): string[] {
  const values = Object.values(variables).map((value = "") => value.trim());
  return [...secretsInEnvironment(variables), ...values.filter((value) => isDistinctive(value) && !isSetting(value))];
}

/** A value that ordinary text would hold by chance cannot be hidden by masking it. */
function isDistinctive(value: string): boolean {
  return value.length >= 6 && !placeholder.test(value) && !/^(~|\.{0,2})(\/[a-z0-9_.-]+)+\/?$|^\d{1,7}$/.test(value);
}

function isSetting(value: string): boolean {
  const isWords = /^[A-Z]?[a-z]{1,14}([ _./,-][A-Z]?[a-z]{1,14})?([_.-]\d{1,2})?$|^[A-Z]{1,12}$/.test(value);
  const isAddress = /^(\w+:\/\/)?(localhost|[\w-]+(\.[\w-]+)+)(:\d+)?(\/[a-z0-9_-]{0,15})*$/.test(value);
  return value.length < 8 || isWords || (isAddress && !/[\w-]{20}/.test(value));
}

/** Output is cut and streamed by the line, so each line of a long key must be known alone. */
function linesOf(secret: string): string[] {
  return secret.split(/\r?\n/).filter((line) => line.length >= 16 && !line.startsWith("-----"));
}

/** Masks the start of a secret before each cut, and its end after one. */
function maskPieces(text: string, secret: string): string {
  const longest = (part: string, fits: (length: number) => boolean) => {
    for (let length = Math.min(part.length, secret.length); length >= SHORTEST_PIECE; length--)
      if (fits(length)) return length;
    return 0;
  };
  const parts = text.split(CUT);
  const masked = parts.map((part, at) => {
    const end = at > 0 ? longest(part, (length) => part.startsWith(secret.slice(-length))) : 0;
    const rest = end ? MASK + part.slice(end) : part;
    const start = at < parts.length - 1 ? longest(rest, (length) => rest.endsWith(secret.slice(0, length))) : 0;
    return start ? rest.slice(0, -start) + MASK : rest;
  });
  return masked.join(CUT);
}
