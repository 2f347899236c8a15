import { type DependencyList, useEffect, useState } from 'react';
import { explainError } from '../../actions/explain-error.ts';

/** The latest answer of `load`, which runs again when `inputs` change. The old answer stays until the new one is in. */
export function useAsync<Value>(load: () => Promise<Value>, inputs: DependencyList): { value?: Value; error?: string } {
  const [outcome, setOutcome] = useState<{ value?: Value; error?: string }>({});
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setOutcome({ value }),
      (error) => wanted && setOutcome({ error: explainError(error).message }),
    );
    return () => {
      wanted = false;
    };
    // biome-ignore lint/correctness/useExhaustiveDependencies: the caller lists what `load` depends on
  }, inputs);
  return outcome;
}
