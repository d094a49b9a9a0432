import { h } from '../dom.js';
import { logIn } from '../session.js';
import { form, input } from '../ui/form.js';
import { brand, notice } from '../ui/parts.js';

export function loginPage(onLogin, hasExpired) {
  const fields = [
    h('h1', brand()),
    hasExpired ? notice('amber', 'Your login has ended. Please log in again.') : h('p.muted', 'Log in as one of this broker’s users.'),
    input('username', 'User name', { required: true, autocomplete: 'username' }),
    input('password', 'Password', { type: 'password', required: true, autocomplete: 'current-password' }),
  ];
  return h('main.login', h('div.card', form(fields, h('button.button.primary', 'Log in'), async ({ username, password }) => {
    await logIn(username, password);
    await onLogin();
  })));
}
