/** A page as React elements. HTML in it is dropped, and it can neither load from nor lead to another site. */
import './page.css';
import { createContext, createElement, memo, type ReactNode, use } from 'react';
import Markdown, { type Components, type ExtraProps } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { CodeBlock } from './code-block.tsx';
import { ManualLink } from './manual-link.tsx';
import { type Page, placeOf } from './manual.ts';
import { MANUAL, PICTURE_URLS } from './pages.ts';

type Props = ExtraProps & { readonly children?: ReactNode };

const PagePath = createContext('');
const PLUGINS = [remarkGfm];
const LEAST_OUTLINED = 3;
const COMPONENTS: Components = {
  h1: Heading,
  h2: Heading,
  h3: Heading,
  h4: Heading,
  a: Link,
  img: Picture,
  pre: Code,
  table: Table,
};

export const PageView = memo(function PageView({ page }: { page: Page }): ReactNode {
  return (
    <div className="help-page">
      <Outline page={page} />
      <article>
        <PagePath value={page.path}>
          <Markdown remarkPlugins={PLUGINS} components={COMPONENTS} skipHtml>
            {page.text}
          </Markdown>
        </PagePath>
      </article>
    </div>
  );
});

function Outline({ page }: { page: Page }): ReactNode {
  const sections = page.sections.filter(({ depth }) => depth === 2 || depth === 3);
  if (sections.length < LEAST_OUTLINED) return null;
  return (
    <details>
      <summary>On this page</summary>
      <nav className="help-list" aria-label="On this page">
        {sections.map(({ anchor, title, depth }) => (
          <ManualLink key={anchor} place={{ page: page.path, anchor }}>
            <span data-depth={depth}>{title}</span>
          </ManualLink>
        ))}
      </nav>
    </details>
  );
}

/** Not by `id`, which the window's own elements would share. */
function Heading({ node, children }: Props): ReactNode {
  const section = MANUAL.get(use(PagePath))?.sections.find(({ line }) => line === node?.position?.start.line);
  return createElement(node?.tagName ?? 'h2', { 'data-anchor': section?.anchor }, children);
}

function Link({ href = '', children }: Props & { readonly href?: string }): ReactNode {
  const place = placeOf(href, use(PagePath));
  if (place && MANUAL.has(place.page)) return <ManualLink place={place}>{children}</ManualLink>;
  const address = place?.page ?? href;
  const isNamed = typeof children === 'string' && address.endsWith(children);
  return (
    <span title={address}>
      {children} {!isNamed && <small>({address})</small>}
    </span>
  );
}

function Picture({ src = '', alt }: { readonly src?: string; readonly alt?: string }): ReactNode {
  const url = PICTURE_URLS[placeOf(src, use(PagePath))?.page ?? ''];
  return url === undefined ? alt : <img src={url} alt={alt} />;
}

function Code({ node }: Props): ReactNode {
  const code = node?.children[0];
  if (code?.type !== 'element') return null;
  const text = code.children.map((child) => (child.type === 'text' ? child.value : '')).join('');
  return <CodeBlock text={text} language={String(code.properties.className).replace('language-', '')} />;
}

function Table({ children }: Props): ReactNode {
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls by the keyboard.
    <div className="table-scroller" tabIndex={0}>
      <table>{children}</table>
    </div>
  );
}
