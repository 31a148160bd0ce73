import type { VNode } from 'preact';
import { linkTo, type Route } from '../lib/route.js';
import { useText } from '../text/index.js';
import { IconButton } from './icon.js';

interface TopBarProps {
  kind: Route['kind'];
  isDark: boolean;
  onLanguage(): void;
  onTheme(): void;
}

export function TopBar({ kind, isDark, onLanguage, onTheme }: TopBarProps): VNode {
  const t = useText();
  return (
    <header class="top-bar">
      <a class="brand" href="#/">
        <img src={`${import.meta.env.BASE_URL}icon.svg`} alt="" width="24" height="24" />
        docstitch
      </a>
      <nav class="tabs">
        {(['convert', 'extract'] as const).map((each) => (
          <a key={each} href={linkTo({ kind: each })} aria-current={each === kind ? 'page' : undefined}>
            {t[each].name}
          </a>
        ))}
      </nav>
      <button type="button" class="quiet pushed" onClick={onLanguage}>
        {t.otherLanguage}
      </button>
      <IconButton icon={isDark ? 'sun' : 'moon'} label={isDark ? t.lightTheme : t.darkTheme} onClick={onTheme} />
    </header>
  );
}
