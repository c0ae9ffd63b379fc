/** Menus that drop down, whatever they hang from. */
import { Ellipsis } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { Fragment, type ComponentProps, type ReactNode } from 'react';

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
        <DropdownMenu.Content className="menu" align="end" sideOffset={4}>
          <Items sections={sections} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
