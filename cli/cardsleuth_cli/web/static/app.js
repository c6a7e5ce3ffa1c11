import { openLink } from './menu.js';
import { Page } from './page.js';

const page = new Page();
addEventListener('hashchange', () => openLink(page));
for (const event of ['storage', 'pageshow', 'visibilitychange']) {
  addEventListener(event, () => page.follow());
}
await page.refresh();
await openLink(page);
