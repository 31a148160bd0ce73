export type InTurn = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** Gives a function that starts each piece of work when the one before has ended. */
export function oneAtATime(): InTurn {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const done = last.then(work);
    last = done.catch(() => {});
    return done;
  };
}
