/** Menus that drop down, whatever they hang from. */
import { Ellipsis } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { Fragment, type ComponentProps, type ReactNode } from 'react';
import { handBack } from './focus.ts';

export interface Item {
  readonly title: string;
  readonly keys?: string;
  act(): unknown;
}

export type Sections = readonly (readonly Item[])[];

export function Items({ sections, before }: { sections: Sections; before?: () => void }): ReactNode {
  return sections.map((items, index) => (
    <Fragment key={index}>
      {index > 0 && <DropdownMenu.Separator />}
      {items.map((item) => (
        <DropdownMenu.Item key={item.title} className="menu-item" onSelect={() => (before?.(), void item.act())}>
          <span>{item.title}</span>
          {item.keys && <kbd className="shortcut">{item.keys}</kbd>}
        </DropdownMenu.Item>
      ))}
    </Fragment>
  ));
}

/** What drops down from a `DropdownMenu.Trigger`. */
export function Menu({ align = 'start', children }: { align?: 'start' | 'end'; children: ReactNode }): ReactNode {
  return (
    <DropdownMenu.Content className="menu" align={align} sideOffset={4} onCloseAutoFocus={returnToTrigger}>
      {children}
    </DropdownMenu.Content>
  );
}

/** Radix would do so even if the chosen item has put the keyboard somewhere. */
function returnToTrigger(event: Event): void {
  event.preventDefault();
  if (event.target instanceof Element)
    handBack(document.getElementById(event.target.getAttribute('aria-labelledby') ?? ''));
}

interface Props extends Pick<ComponentProps<'button'>, 'tabIndex' | 'onFocus'> {
  readonly label: string;
  readonly sections: Sections;
}

/** The three dots at the end of a row or of a panel's tools. */
export function MoreMenu({ label, sections, ...focus }: Props): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className="button icon-only" title={label} aria-label={label} {...focus}>
        <Ellipsis />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <Menu align="end">
          <Items sections={sections} />
        </Menu>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
