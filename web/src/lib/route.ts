import { useEffect, useState } from 'preact/hooks';
import type { About, ProjectSummary } from '../../../src/server/workbench/protocol.js';

export interface Route {
  kind: ProjectSummary['kind'];
  id?: string;
  tab?: string;
}

export interface ScreenProps {
  project: ProjectSummary;
  tab?: string;
  about: About;
}

export const linkTo = ({ kind, id, tab }: Route): string => `#/${[kind, id, tab].filter(Boolean).join('/')}`;

function currentRoute(): Route {
  const [, kind, id, tab] = /^#\/(\w+)(?:\/([\w-]+))?(?:\/(\w+))?/.exec(location.hash) ?? [];
  return { kind: kind === 'extract' ? kind : 'convert', id, tab };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const follow = (): void => setRoute(currentRoute());
    addEventListener('hashchange', follow);
    follow();
    return () => removeEventListener('hashchange', follow);
  }, []);
  return route;
}
