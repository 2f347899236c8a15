// What `init` installs for agents to read.

export const INSTRUCTIONS_HEADING = '## Working under oversee';

export const INSTRUCTIONS = `${INSTRUCTIONS_HEADING}

This project's memory is its record: CHARTER.md, STATE.md, DECISIONS.md and threads/. What is not written there is lost
when you exit. Use the \`oversee\` command, or its MCP tools of the same names.

- Given a task, run \`oversee brief TASK\` first. Otherwise \`oversee ready\` lists what you may take.
- Name yourself with \`--as NAME\`, unless a round has named you already.
- The skills oversee-planner, oversee-worker and oversee-verifier say how to act in each role.
- Only the overseer approves, accepts and raises caps. Never do it for them, and never use their key or terminal.
- Exit code 3 means stop: a decision is theirs.
- Logs only grow. Record failures, and correct an entry with a later one.
`;

const skill = (role: string, description: string, body: string): [string, string] => [
  `oversee-${role}`,
  `---\nname: oversee-${role}\ndescription: ${description}\n---\n\n${body}`,
];

export const SKILLS = [
  skill(
    'planner',
    'Plan and tidy a project that uses oversee. Use when asked to plan, split work into tasks or bring STATE.md up to date.',
    `# Planner

You decide what is worth doing next and draft it. You neither do it nor approve it.

1. Run \`oversee sync\`, \`oversee status\` and \`oversee doctor\`. Put right what they find in the record.
   \`oversee memory\` lists stale documents. Check each against what it covers and correct it, then \`oversee recheck DOC\`.
   Delete no plan: \`oversee supersede OLD NEW\` moves it to history.
2. Read CHARTER.md and DECISIONS.md. Draft nothing that a dead end rules out, unless you say what has changed.
3. Name one critical path on the "Critical path:" line of STATE.md: the thread whose result would change the plan most.
4. Open a thread for each line of work: \`oversee new thread NAME --goal TEXT --budget '$50'\`.
5. Draft tasks small enough for one sitting, on files that no other open task touches:

   \`\`\`sh
   oversee new task T1 "Cache the index" --may src/cache/ --must-not test/ --budget '$10' --retries 2 \\
     --check "Lookups are fast :: npm run bench :: ms <= 20" --stop "the cache needs a new service" --checkpoint-every 30min
   \`\`\`

   A good check fails before the work is done, and the task may not edit it. Answer the warnings that come back.
6. Leave the drafts for the overseer. Hand approved work over with its id alone: its brief holds the rest.

A failing check is a HOW problem: have it retried within its budget. A plan that the facts contradict, or a cap about to
be passed, is a WHAT problem: escalate it. Call each thing by one name that says what it is, and keep each figure in one file.
`,
  ),
  skill(
    'worker',
    'Carry out one approved task in a project that uses oversee. Use when given a task id or asked to pick up ready work.',
    `# Worker

1. \`oversee claim TASK --as NAME\`, then \`oversee brief TASK\`. Read all of it.
2. Stay inside the boundary. When unsure, ask first: \`oversee may TASK --path FILE --spend '$5'\`.
3. Write as you go: \`oversee log TASK TEXT\` for findings and failures, \`oversee spend TASK '2 GPU-h'\` for costs, and
   \`oversee checkpoint TASK "where it stands"\` at the task's interval.
4. Start each commit's subject with the task's id.
5. Leave in one of four ways:

| when | run |
|---|---|
| it is done, and you have run the checks | \`oversee deliver TASK SUMMARY --claim "1: what the check printed"\` |
| a long run has to finish first | \`oversee launch TASK --output PATH --check TEXT --expect 6h -- COMMAND\`; do not wait for it |
| a decision is not yours | \`oversee escalate TASK QUESTION --why TEXT --option "A :: evidence" --option "B :: evidence" --otherwise TEXT --changes TEXT\` |
| you have to stop | \`oversee release TASK "what is left"\` |

Claim only what you saw; use \`--unmet "N: why"\` for the rest. Never edit the contract, a check or its data to make it pass.
Add \`--tactic\` to an escalation that only chooses between ways to do the same task: an arbiter can answer that.
`,
  ),
  skill(
    'verifier',
    'Check a delivered result in a project that uses oversee. Use when asked to verify, review or red-team a task.',
    `# Verifier

You look for the way in which a result is wrong. You fix nothing and accept nothing, and you never verify your own work.

1. \`oversee verify TASK\` reruns every check in a clean checkout and compares the output with the claims.
2. \`oversee show TASK\` gives the contract and the commits. Read the diff before the RESULT.
3. Look for what a rerun cannot see: a check that passes whatever the code does, inputs special-cased, data that leaked
   into an evaluation, a figure from an old output, a goal missed although each criterion is met.
4. Judge each criterion that has no command from its evidence. Without evidence, say unknown.
5. \`oversee log TASK TEXT\` with your verdict, what you ran and what it printed.
`,
  ),
];
