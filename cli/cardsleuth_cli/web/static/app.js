import { openLink } from './menu.js';
import { Page } from './page.js';
import { guardAgainstDoubleTaps } from './thumb.js';

const page = new Page();
guardAgainstDoubleTaps();
addEventListener('hashchange', () => openLink(page));
for (const event of ['storage', 'pageshow', 'visibilitychange']) {
  addEventListener(event, () => page.follow());
}
await Promise.all([page.start(), openLink(page)]);
