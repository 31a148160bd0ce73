import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseProfile } from '../../src/api/extract-profile.js';
import { rewriteProfile } from '../../src/extract/profile/edit.js';
import { addEntry, addSpelling, moveEntry, removeEntry } from '../../web/src/extract/profile/edits.js';

const YAML = `# Our pile
reports:
  visit: {titles: [Visit], required: [room]}
Keys:
  # Who came
  guest: [Guest]
  room: {labels: [Room], required: yes} # as on the door
  floor: {from: room, pattern: '^\\d'}
`;

function edited(yaml, edit) {
  const profile = parseProfile(yaml);
  edit(profile);
  const text = rewriteProfile(yaml, JSON.parse(JSON.stringify(profile)));
  expect(parseProfile(text)).toEqual(profile);
  return text;
}

test('an edit keeps the comments and the other entries', () => {
  const text = edited(YAML, (profile) => addSpelling(profile, 'keys', 'guest', '来宾'));
  expect(text).toBe(YAML.replace('guest: [Guest]', 'guest: {labels: [Guest, 来宾]}'));
});

test('what names a key follows it when it is renamed, merged or deleted', () => {
  const after = (edit) => parseProfile(edited(YAML, edit));
  const renamed = after((profile) => moveEntry({ profile, keys: [] }, 'keys', 'room', 'suite'));
  expect(Object.keys(renamed.keys)).toEqual(['guest', 'suite', 'floor']);
  expect([renamed.keys.floor.from, renamed.reports.visit.required]).toEqual(['suite', ['suite']]);
  expect(after((profile) => moveEntry({ profile, keys: [] }, 'keys', 'room', 'guest')).keys.guest.labels).toEqual([
    'Guest',
    'Room',
  ]);
  expect(after((profile) => removeEntry(profile, 'keys', 'room')).reports.visit.required).toEqual([]);
});

test('an entry that others borrow from can be deleted', () => {
  const yaml = 'keys:\n  a: &both {labels: [A], type: date}\n  b: *both\n';
  expect(edited(yaml, (profile) => removeEntry(profile, 'keys', 'a'))).toContain('b: {labels: [A], type: date}');
});

test('any label is read back as it was added', () => {
  const unit = fc.constantFrom(...'aN1 价，、：:#&*[]{}"\'-,?|\\');
  const label = fc.string({ unit, minLength: 1 }).filter((text) => text === text.trim());
  fc.assert(
    fc.property(label, fc.constantFrom('', YAML), (text, yaml) => {
      edited(yaml, (profile) => {
        addEntry(profile, 'keys', text);
        profile.ignore.push(text);
      });
    }),
    { seed: 9, numRuns: 500 },
  );
});
