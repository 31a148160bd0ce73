import { expect, test } from 'vitest';
import { Decision, describeEvidence, ramp, withTrace } from '../../src/model/decision.ts';
import { makeWarning, warnInto } from '../../src/model/warnings.ts';

const isShout = new Decision({
  id: 'shout',
  threshold: 2,
  weights: { inCapitals: 1.5, exclamationMarks: 1, asksAQuestion: -1 },
  locate: (text) => ({ text }),
  rejectIf: { empty: (text) => text === '' },
  acceptIf: { callsForHelp: (text) => text === 'help' },
  features: {
    inCapitals: (text) => text === text.toUpperCase(),
    exclamationMarks: (text) => ramp(text.split('!').length - 1, 0, 2),
    asksAQuestion: (text) => text.includes('?'),
  },
});

test('a decision adds up its weighted features, unless a guard settles it', () => {
  expect(['GO!', 'GO', 'GO!?', '', 'help'].map((text) => isShout.accepts(text))).toEqual([
    true,
    false,
    false,
    false,
    true,
  ]);
  expect(describeEvidence(isShout.weigh('GO!').evidence)).toEqual({ 'in capitals': 1.5, 'exclamation marks': 0.5 });
});

test('a trace has the decisions of its own work alone, also after an await', async () => {
  const trace = [];
  const later = async (text) => isShout.accepts(await text);
  await Promise.all([
    withTrace(
      (entry) => trace.push(entry),
      () => later(''),
    ),
    later('OTHER'),
  ]);
  expect(trace).toMatchObject([{ decision: 'shout', text: '', guard: 'empty' }]);
});

test("a warning's message is made from its parameters, and a plugin's is kept as given", () => {
  const warnings = [];
  const warn = warnInto(warnings);
  warn('unlisted-module', { module: '{page}', page: 2 });
  warn(makeWarning('unlisted-module', { module: '{page}', page: 2 }));
  warn('skipped-content', 'a draft', 3);
  expect(warnings).toEqual([
    {
      code: 'ignored-option',
      reason: 'unlisted-module',
      params: { module: '{page}' },
      page: 2,
      message: '{page} has options, but is not in the cleaner list',
    },
    { code: 'skipped-content', message: 'a draft', page: 3 },
  ]);
});
