import type { ComponentChildren } from "preact";

/** One row of a `dl`, left out when it has nothing to say. */
export function Term({ name, children }: { name: string; children: ComponentChildren }) {
  if (!children) return null;
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

export function Bullets({ items }: { items: string[] }) {
  return (
    <ul class="bullets">
      {items.map((item) => (
        <li key={item} class="prose">
          {item}
        </li>
      ))}
    </ul>
  );
}
