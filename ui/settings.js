// The reader's language and theme. A change of either sends "restyle" to the document.
import { find, findAll, make } from './dom.js';

const root = document.documentElement;
const darkSystem = matchMedia('(prefers-color-scheme: dark)');

export const isChinese = () => root.lang.startsWith('zh');

/** @param {string} english @param {string} chinese */
export const say = (english, chinese) => (isChinese() ? chinese : english);

/** @param {() => void} listener */
export const onRestyle = (listener) => document.addEventListener('restyle', listener);

const announce = () => document.dispatchEvent(new Event('restyle'));

/** A sandboxed frame has no storage. @param {string} key @param {string} [value] to keep */
function remembered(key, value) {
  try {
    if (value) localStorage.setItem(`silkmeter-${key}`, value);
    return localStorage.getItem(`silkmeter-${key}`);
  } catch {
    return null;
  }
}

/** @param {string} language */
function setLanguage(language) {
  if (language.startsWith('zh') !== isChinese()) {
    root.lang = isChinese() ? 'en' : 'zh-CN';
    for (const phrase of findAll('[data-alt]'))
      [phrase.textContent, phrase.dataset.alt] = [phrase.dataset.alt ?? '', phrase.textContent];
  }
  const dates = new Intl.DateTimeFormat(say('en-GB', 'zh-CN'), {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
  for (const time of document.querySelectorAll('time')) {
    const date = Date.parse(time.dateTime);
    if (!Number.isNaN(date)) time.textContent = dates.format(date);
  }
}

const isDark = () => (root.dataset.theme ? root.dataset.theme === 'dark' : darkSystem.matches);

export function startSettings() {
  const language = make('button', { id: 'language' });
  const theme = make('button', { id: 'theme' }, make('i'));
  find('.masthead').append(language, theme);
  onRestyle(() => {
    language.textContent = say('中文', 'English');
    language.lang = say('zh-CN', 'en');
    theme.ariaLabel = theme.title = isDark() ? say('Light', '浅色') : say('Dark', '深色');
  });

  language.onclick = () => {
    setLanguage(language.lang);
    remembered('language', root.lang);
    announce();
  };
  theme.onclick = () => {
    root.dataset.theme = isDark() ? 'light' : 'dark';
    remembered('theme', root.dataset.theme);
    announce();
  };
  darkSystem.onchange = announce;

  const kept = remembered('theme');
  if (kept) root.dataset.theme = kept;
  setLanguage(remembered('language') ?? navigator.language);
  announce();
}
