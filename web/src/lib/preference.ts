import { useState } from 'preact/hooks';

/** A choice that this browser remembers. Until one is made, it is the first. */
export function usePreference<Choice extends string>(
  name: string,
  choices: Choice[],
): [Choice, (choice: Choice) => void] {
  const [stored, setStored] = useState(() => localStorage.getItem(`docstitch-${name}`));
  const choose = (choice: Choice): void => {
    localStorage.setItem(`docstitch-${name}`, choice);
    setStored(choice);
  };
  return [choices.find((choice) => choice === stored) ?? choices[0], choose];
}
