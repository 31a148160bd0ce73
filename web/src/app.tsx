import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { About, ProjectSummary } from '../../src/server/workbench/protocol.js';
import { ConvertScreen } from './convert/screen.js';
import { ExtractScreen } from './extract/screen.js';
import { getJson, setToken } from './lib/api.js';
import { usePreference } from './lib/preference.js';
import { type Route, useRoute } from './lib/route.js';
import { useLoad } from './lib/use-load.js';
import { TEXTS, TextContext, useText } from './text/index.js';
import { Home } from './ui/home.js';
import { Problem } from './ui/notice.js';
import { SecretForm } from './ui/secret-form.js';
import { TopBar } from './ui/top-bar.js';

function ProjectScreen({ id, tab, about }: { id: string; tab?: string; about: About }): VNode | null {
  const { value: project, error, reload } = useLoad(() => getJson<ProjectSummary>(`/projects/${id}`), [id]);
  if (error) return <Problem fault={error} onRetry={reload} />;
  if (!project) return null;
  const Screen = project.kind === 'convert' ? ConvertScreen : ExtractScreen;
  return <Screen project={project} tab={tab} about={about} />;
}

function Content({ route: { kind, id, tab } }: { route: Route }): VNode | null {
  const t = useText();
  const { value: about, error, reload } = useLoad(() => getJson<About>('/about'), []);
  if (error?.code === 'unauthorized') {
    const signIn = (token: string): void => {
      setToken(token);
      reload();
    };
    return (
      <section class="card gate">
        <h1>{t.tokenTitle}</h1>
        <p>{t.tokenHint}</p>
        <SecretForm label={t.token} action={t.open} pattern="[ -~]+" onSubmit={signIn} />
        {error.wasTokenSent && <p role="alert">{t.wrongToken}</p>}
      </section>
    );
  }
  if (error) return <Problem fault={error} onRetry={reload} />;
  if (!about) return null;
  return id ? (
    <ProjectScreen key={id} id={id} tab={tab} about={about} />
  ) : (
    <Home key={kind} kind={kind} about={about} />
  );
}

export function App(): VNode {
  const route = useRoute();
  const [language, setLanguage] = usePreference(
    'language',
    navigator.language.startsWith('zh') ? ['zh', 'en'] : ['en', 'zh'],
  );
  const prefersDark = matchMedia('(prefers-color-scheme: dark)').matches;
  const [theme, setTheme] = usePreference('theme', prefersDark ? ['dark', 'light'] : ['light', 'dark']);
  useEffect(() => {
    document.documentElement.lang = language === 'zh' ? 'zh-CN' : 'en';
    document.documentElement.dataset.theme = theme;
  }, [language, theme]);
  return (
    <TextContext.Provider value={TEXTS[language]}>
      <TopBar
        kind={route.kind}
        isDark={theme === 'dark'}
        onLanguage={() => setLanguage(language === 'zh' ? 'en' : 'zh')}
        onTheme={() => setTheme(theme === 'dark' ? 'light' : 'dark')}
      />
      <main>
        <Content route={route} />
      </main>
    </TextContext.Provider>
  );
}
