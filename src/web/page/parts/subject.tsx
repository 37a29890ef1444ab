import type { ComponentChildren } from "preact";

interface Props {
  title: string;
  badge: ComponentChildren;
  facts: ComponentChildren;
  children?: ComponentChildren;
}

/** One thing that waits for the person. With `href`, its title leads to its own view. */
export function SubjectCard({ title, href, badge, facts, children }: Props & { href?: string }) {
  return (
    <article class="card stack" tabIndex={-1} data-step>
      <header class="stack tight">
        <h2>
          {href ? (
            <a class="title" href={href}>
              {title}
            </a>
          ) : (
            title
          )}{" "}
          {badge}
        </h2>
        {facts}
      </header>
      {children}
    </article>
  );
}

/** The top of the view of a change, a task or a plan. Its children are the actions. */
export function SubjectHeading({ title, badge, facts, standing, children }: Props & { standing?: string }) {
  return (
    <header class="heading">
      <div class="stack tight">
        <h1>
          <bdi>{title}</bdi> {badge}
        </h1>
        {facts}
        {standing && <p class="prose">{standing}</p>}
      </div>
      <div class="actions">{children}</div>
    </header>
  );
}
