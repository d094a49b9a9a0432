// Who is logged in, and the virtual hosts that they can see.

import { forgetToken, get, keepToken, post } from './api.js';

export const session = { user: undefined, vhosts: [] };

export const isAdministrator = () => session.user.tags.includes('administrator');
export const seesNode = () => isAdministrator() || session.user.tags.includes('monitoring');
export const severalVhosts = () => session.vhosts.length > 1;

export async function logIn(username, password) {
  keepToken((await post(['login'], { username, password })).token);
}

export async function resume() {
  [session.user] = await Promise.all([get(['whoami']), loadVhosts()]);
}

export async function logOut() {
  try {
    await post(['logout']);
  } finally {
    forgetToken();
    // Drops all that this user was shown.
    location.reload();
  }
}

export async function loadVhosts() {
  session.vhosts = (await get(['vhosts'], { columns: 'name', sort: 'name' })).map(({ name }) => name);
}
