export type Toml = string | number | boolean | Toml[] | { [key: string]: Toml };

/** Sets Codex's config for one run. */
export function configFlags(settings: Record<string, Toml>): string[] {
  return Object.entries(settings).flatMap(([key, value]) => ["-c", `${key}=${toml(value)}`]);
}

function toml(value: Toml): string {
  if (typeof value !== "object") return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(toml).join(",")}]`;
  const pairs = Object.entries(value).map(([key, inner]) => `${JSON.stringify(key)}=${toml(inner)}`);
  return `{${pairs.join(",")}}`;
}
