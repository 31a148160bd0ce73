import { render } from 'preact';
import { OVERLAY_STYLE } from '../../src/write/inspect/overlay.js';
import { App } from './app.js';
import './styles/base.css';
import './styles/shell.css';
import './styles/document.css';
import './styles/convert.css';
import './styles/profile.css';
import './styles/review.css';

const overlay = new CSSStyleSheet();
overlay.replaceSync(OVERLAY_STYLE);
document.adoptedStyleSheets = [overlay];

// A file dropped beside its place would otherwise replace the page.
for (const type of ['dragover', 'drop']) addEventListener(type, (event) => event.preventDefault());

render(<App />, document.getElementById('app') as HTMLElement);
