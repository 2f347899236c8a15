import type { ReactElement } from 'react';
import { Page } from '../components/page.tsx';
import { line, span } from '../text/line.ts';

/** In place of a screen whose subject was deleted, or is on another branch. It comes back if the subject does. */
export function Gone({ id }: { id?: string }): ReactElement {
  return (
    <Page
      title={span(id ?? '', 'strong')}
      lines={[[], line(`${id} is not in the project now. Its file was moved or deleted.`)]}
    />
  );
}
