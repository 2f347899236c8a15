import type { ReactElement } from 'react';
import { span } from '../../text/line.ts';
import { type Frame, TabPage, useTabBody } from './tabs.tsx';
import { useFile, useFileView } from './use-file.ts';

export function FileTab({ frame, file }: { frame: Frame; file: string }): ReactElement {
  const { width, height } = useTabBody();
  return <TabPage frame={frame} {...useFile(file, useFileView(file), width, height)} />;
}

export function EmptyTab({ frame, text }: { frame: Frame; text: string }): ReactElement {
  return <TabPage frame={frame} lines={[[span(text, 'dim')]]} keys={[]} />;
}
