import { once } from 'node:events';
import { useApp } from 'ink';
import { type Binding, bind, KEYS } from '../keymap.ts';
import { SCREENS } from '../screens/registry.ts';
import { useSession } from '../shell/context.ts';
import { openNext } from '../shell/walk.ts';

/** A page's own keys, followed by those that work everywhere unless the page has taken them. */
export function useGlobalKeys(own: Binding[]): Binding[] {
  const session = useSession();
  const { suspendTerminal } = useApp();
  const onBoard = session.state.stack.length === 1 && !session.gateOnly;
  const suspend = (): Promise<void> =>
    suspendTerminal(async () => {
      const resumed = once(process, 'SIGCONT');
      // The whole group, as the terminal would: a wrapper such as npm must stop too, or the shell never returns.
      process.kill(0, 'SIGTSTP');
      await Promise.race([resumed, new Promise((resolve) => setTimeout(resolve, 200))]);
      // A stopped job is not told when its window is resized.
      process.kill(process.pid, 'SIGWINCH');
    });
  const elsewhere = [
    bind(
      KEYS.next,
      () => openNext(session),
      session.live.state.overview.inbox.length === 0 ? { label: undefined } : {},
    ),
    ...Object.entries(SCREENS).flatMap(([name, { key }]) =>
      key ? bind(key, () => session.open(name, {}, 1), onBoard ? {} : { label: undefined }) : [],
    ),
  ];
  const everywhere: Binding[] = [
    ...(onBoard
      ? []
      : [bind(KEYS.back, () => session.back(), session.state.stack.length === 1 ? { label: 'cancel' } : {})]),
    ...(session.gateOnly ? [] : elsewhere),
    bind(KEYS.suspend, suspend),
    bind(KEYS.help, () => session.open('help', { keys: all })),
    bind(KEYS.quit, () => session.quit(), onBoard ? {} : { label: undefined }),
  ];
  const taken = new Set(own.flatMap((binding) => binding.names));
  const all: Binding[] = [...own, ...everywhere.filter((binding) => !taken.has(binding.names[0] ?? ''))];
  return all;
}
