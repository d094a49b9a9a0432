// Starts the console, with the login or with the page that the address names.

import { forgetToken, hasToken } from './api.js';
import { h } from './dom.js';
import { loginPage } from './pages/login.js';
import { resume } from './session.js';
import { shell } from './shell.js';
import { button, empty } from './ui/parts.js';

const EXPIRED = 'warren.expired';
const app = document.getElementById('app');

addEventListener('loginexpired', () => {
  forgetToken();
  sessionStorage.setItem(EXPIRED, 'true');
  location.reload();
});

async function start() {
  if (!hasToken()) {
    app.replaceChildren(loginPage(start, sessionStorage.getItem(EXPIRED) !== null));
    sessionStorage.removeItem(EXPIRED);
    app.querySelector('input').focus();
    return;
  }
  try {
    await resume();
  } catch (failure) {
    app.replaceChildren(h('main.login', empty('alert', 'The console cannot start', failure.message, button('Try again', start))));
    return;
  }
  shell(app);
}

start();
