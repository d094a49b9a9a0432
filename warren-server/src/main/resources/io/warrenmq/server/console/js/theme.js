// Light or dark: the system's choice until the user makes one.

const KEY = 'warren.theme';
const root = document.documentElement;
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const announce = () => dispatchEvent(new Event('themechange'));

if (localStorage.getItem(KEY)) root.dataset.theme = localStorage.getItem(KEY);
systemIsDark.addEventListener('change', announce);

export function toggleTheme() {
  const system = systemIsDark.matches ? 'dark' : 'light';
  const next = (root.dataset.theme ?? system) === 'dark' ? 'light' : 'dark';
  if (next === system) {
    delete root.dataset.theme;
    localStorage.removeItem(KEY);
  } else {
    root.dataset.theme = next;
    localStorage.setItem(KEY, next);
  }
  announce();
}
