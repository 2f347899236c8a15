// Each script finds the command that has been typed so far, and offers what may follow it.
import type { Command as Program } from 'commander';
import { shellWord } from '../system/processes.ts';

type Offer = [word: string, description: string];

interface Level {
  /** Such as "oversee new task". */
  path: string;
  words: Offer[];
  flags: Offer[];
  takesId: boolean;
}

function levelsOf(command: Program, path = command.name()): Level[] {
  const help = command.createHelp();
  const below = help.visibleCommands(command).filter((each) => command.commands.includes(each));
  const [first] = command.registeredArguments;
  const options = [...help.visibleOptions(command), ...help.visibleGlobalOptions(command)];
  const level: Level = {
    path,
    words: [
      ...below.map((each): Offer => [each.name(), each.description()]),
      ...(first?.argChoices ?? []).map((choice): Offer => [choice, '']),
    ],
    flags: options.map((option) => [option.long ?? option.short ?? '', option.description]),
    takesId: /^(?:task|id|thread)s?$/.test(first?.name() ?? ''),
  };
  return [level, ...below.flatMap((each) => levelsOf(each, `${path} ${each.name()}`))];
}

const knownPaths = (levels: Level[]): string => levels.map(({ path }) => shellWord(path)).join('|');
const IDS = 'oversee complete-ids 2>/dev/null';

function bash(levels: Level[]): string {
  const names = (offers: Offer[]): string => offers.map(([word]) => word).join(' ');
  const cases = levels.map(
    ({ path, words, flags, takesId }) =>
      `    ${shellWord(path)}) flags='${names(flags)}' words="${takesId ? `$(${IDS})` : names(words)}" ;;`,
  );
  return `_oversee() {
  local at=oversee word words flags typed=\${COMP_WORDS[COMP_CWORD]}
  [[ \${COMP_WORDS[COMP_CWORD-1]} == -C ]] && return
  for word in "\${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    case "$at $word" in ${knownPaths(levels)}) at="$at $word" ;; esac
  done
  case $at in
${cases.join('\n')}
  esac
  [[ $typed == -* ]] && words=$flags
  COMPREPLY=($(compgen -W "$words" -- "$typed"))
}
complete -o default -F _oversee oversee
`;
}

function zsh(levels: Level[]): string {
  const described = (offers: Offer[]): string => offers.map((offer) => shellWord(offer.join(':'))).join(' ');
  const cases = levels.map(
    ({ path, words, flags, takesId }) =>
      `    ${shellWord(path)}) flags=(${described(flags)}) offers=(${takesId ? `\${$(${IDS})//:/\\\\:}` : described(words)}) ;;`,
  );
  return `#compdef oversee
_oversee() {
  local at=oversee word
  local -a offers flags
  [[ $words[CURRENT-1] == -C ]] && { _files -/; return }
  for word in $words[2,CURRENT-1]; do
    case "$at $word" in ${knownPaths(levels)}) at="$at $word" ;; esac
  done
  case $at in
${cases.join('\n')}
  esac
  [[ $PREFIX == -* ]] && offers=($flags)
  _describe oversee offers || _files
}
if [[ $funcstack[1] == _oversee ]]; then _oversee "$@"; else compdef _oversee oversee; fi
`;
}

function fish(levels: Level[]): string {
  const quoted = (text: string): string => `'${text.replace(/['\\]/g, '\\$&')}'`;
  const lines = levels.flatMap(({ path, words, flags, takesId }) => {
    const start = `complete -c oversee -n "__oversee_at ${path}"`;
    return [
      ...(takesId ? [`${start} -f -a '(${IDS})'`] : []),
      ...words.map(([word, description]) => `${start} -f -a ${word} -d ${quoted(description)}`),
      ...flags.map(([flag, description]) => {
        const name = flag.startsWith('--') ? `-l ${flag.slice(2)}` : `-r -s ${flag.slice(1)}`;
        return `${start} ${name} -d ${quoted(description)}`;
      }),
    ];
  });
  return `function __oversee_at
  set -l at oversee
  for word in (commandline -opc)[2..]
    contains -- "$at $word" ${levels.map(({ path }) => quoted(path)).join(' ')}; and set at "$at $word"
  end
  test "$at" = "$argv"
end
${lines.join('\n')}
`;
}

export function completionScript(shell: 'bash' | 'zsh' | 'fish', program: Program): string {
  return { bash, zsh, fish }[shell](levelsOf(program));
}
