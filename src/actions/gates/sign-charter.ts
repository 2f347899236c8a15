import { charterDraft } from '../../model/pins.ts';
import type { Charter } from '../../model/project.ts';
import { ChangedMeanwhile, type Decided, decide } from './decide.ts';
import type { Seat } from './seat.ts';

export function signCharter(seat: Seat, shown: Charter): Promise<Decided> {
  return decide(seat, ({ project }) => {
    const draft = charterDraft(project.charter);
    if (draft.hash !== charterDraft(shown).hash) throw new ChangedMeanwhile('The charter');
    return { drafts: [draft] };
  });
}
