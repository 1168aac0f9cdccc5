import { raw } from "hono/html";
import type { Child } from "hono/jsx";
import app from "./app.css" with { type: "text" };
import { htmlDocument, SHARED_STYLE, type View } from "./parts.tsx";

export const APP_STYLE: string = SHARED_STYLE + app;

const TABS = { "New check": "/", "History": "/history", "Benchmarks": "/benchmarks", "Agents": "/agents" };
const STEPS = ["Configure", "Plan", "Run", "Report", "Review"] as const;

export interface Framing {
  title: string;
  tab?: keyof typeof TABS;
  step?: typeof STEPS[number];
  wide?: boolean;
  head?: Child;
}

export function appPage({ title, tab, step, wide, head }: Framing, content: View): string {
  const assets = [
    <link rel="stylesheet" href="/app.css" />,
    <link rel="icon" href="data:," />,
    <script type="module" src="/app.js" />,
    head,
  ];
  return htmlDocument(`${title} · reprojury`, assets, [
    <header class="masthead">
      <a class="skip" href="#content">Skip to the content</a>
      <div>
        <a class="brand" href="/">reprojury</a>
        <nav aria-label="Main">
          {Object.entries(TABS).map(([name, href]) => (
            <a href={href} aria-current={name === tab ? "page" : undefined}>{name}</a>
          ))}
        </nav>
      </div>
    </header>,
    <main id="content" class={wide ? "wide" : undefined}>
      {step && (
        <ol class="steps" aria-label="Steps">
          {STEPS.map((name) => <li aria-current={name === step ? "step" : undefined}>{name}</li>)}
        </ol>
      )}
      {content}
    </main>,
  ]);
}

export function Trouble({ title, message }: { title: string; message: string }): View {
  return (
    <>
      <h1>{title}</h1>
      <p class="error" role="alert">{message}</p>
      <div class="row">
        <a class="button primary" href="/history">See the history</a>
        <a class="button" href="/">Check a package</a>
      </div>
    </>
  );
}

/** A button that posts, as whatever changes anything must. */
export function Action({ to, primary, children }: { to: string; primary?: boolean; children: Child }): View {
  return (
    <form method="post" action={to}>
      <button type="submit" class={primary ? "primary" : undefined}>{children}</button>
    </form>
  );
}

export function Deletion({ to, what }: { to: string; what: string }): View {
  return (
    <details class="row">
      <summary>Delete…</summary>
      <p>This removes {what} from this machine, and cannot be undone.</p>
      <Action to={to}>Delete for good</Action>
    </details>
  );
}

/** The body of a static page, whose style then holds inside it alone. */
export function embedded(style: string, body: View): View {
  return (
    <div class="embedded">
      <style>{raw(`.embedded { ${style} }`)}</style>
      {body}
    </div>
  );
}
