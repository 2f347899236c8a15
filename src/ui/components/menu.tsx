import SelectInput from 'ink-select-input';
import type { ReactElement } from 'react';
import { line } from '../text/line.ts';
import { Rows } from './rows.tsx';
import { highlight, pointer } from './use-list.ts';

export interface Choice {
  label: string;
  run(): unknown;
}

export interface MenuProps {
  choices: Choice[];
  onHighlight?(index: number): void;
}

const NoIndicator = (): null => null;

function Item({ label, isSelected = false }: { label: string; isSelected?: boolean }): ReactElement {
  return <Rows lines={[line(pointer(isSelected), highlight(line(label), isSelected))]} />;
}

/** Arrows and Enter choose, and so does a digit. */
export function Menu({
  choices,
  onHighlight,
  limit,
  active,
  choose,
}: MenuProps & { limit: number; active: boolean; choose(choice: Choice): void }): ReactElement {
  return (
    <SelectInput
      items={choices.map(({ label }, index) => ({ label: `${index + 1} ${label}`, value: index }))}
      limit={limit}
      isFocused={active}
      indicatorComponent={NoIndicator}
      itemComponent={Item}
      onHighlight={({ value }) => onHighlight?.(value)}
      onSelect={({ value }) => choose(choices[value] as Choice)}
    />
  );
}
