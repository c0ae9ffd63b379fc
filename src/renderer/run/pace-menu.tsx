import { Check, ChevronDown, Gauge } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { useAnalysis } from '../analysis/analysis.ts';
import { Menu } from '../shell/menu.tsx';
import type { Speed } from './pace.ts';
import { chooseClock, chosenClock, CLOCKS, speedOn, speedsOn, usePace } from './pace.ts';
import { useRun } from './run.ts';

const CLOCK_WORDS = {
  instant: 'Instant: work takes no time',
  budgeted: 'Budgeted: work takes time, the same in every run',
  real: 'Real: a busy agent runs late',
} as const;

export function PaceMenu(): ReactNode {
  const pace = usePace();
  const chosen = useAnalysis((analysis) => chosenClock(pace, analysis));
  const running = useRun((run) => (run.status === 'running' ? run.clock : undefined));
  const clock = running ?? chosen;
  const speed = speedOn(clock, pace.speed);
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className="button pace" title="Clock and speed">
        <Gauge className="muted" /> {clock} · {speed === null ? 'max' : `${speed}×`} <ChevronDown className="muted" />
      </DropdownMenu.Trigger>
      <Menu>
        <DropdownMenu.RadioGroup value={chosen}>
          <DropdownMenu.Label className="menu-label">{running ? 'Clock of the next run' : 'Clock'}</DropdownMenu.Label>
          {CLOCKS.map((value) => (
            <Option key={value} value={value} words={CLOCK_WORDS[value]} onSelect={() => void chooseClock(value)} />
          ))}
        </DropdownMenu.RadioGroup>
        <DropdownMenu.RadioGroup value={String(speed)}>
          <DropdownMenu.Label className="menu-label">Speed</DropdownMenu.Label>
          {speedsOn(clock).map((each) => (
            <Option
              key={each}
              value={String(each)}
              words={wordsFor(each)}
              onSelect={() => usePace.setState({ speed: each })}
            />
          ))}
        </DropdownMenu.RadioGroup>
      </Menu>
    </DropdownMenu.Root>
  );
}

function wordsFor(speed: Speed): string {
  return speed === null ? 'As fast as possible' : `${speed}×`;
}

function Option({ value, words, onSelect }: { value: string; words: string; onSelect: () => void }): ReactNode {
  return (
    <DropdownMenu.RadioItem className="menu-item" value={value} onSelect={onSelect}>
      <span>{words}</span>
      <DropdownMenu.ItemIndicator asChild>
        <Check />
      </DropdownMenu.ItemIndicator>
    </DropdownMenu.RadioItem>
  );
}
