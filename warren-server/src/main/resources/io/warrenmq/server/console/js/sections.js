// The console's sections, in the order of the menu. `key` is the letter that follows "g", `list`
// makes the section's page, and `one` the page of a thing that takes `names` parts of the address.

import { connectionPage, connectionsPage } from './pages/connections.js';
import { consumersPage } from './pages/consumers.js';
import { exchangePage, exchangesPage } from './pages/exchanges.js';
import { overviewPage } from './pages/overview.js';
import { parkedPage } from './pages/parked.js';
import { queuePage } from './pages/queue.js';
import { queuesPage } from './pages/queues.js';
import { topologyPage } from './pages/topology.js';
import { usersPage } from './pages/users.js';
import { vhostsPage } from './pages/vhosts.js';
import { isAdministrator } from './session.js';

const SECTIONS = [
  { path: '', label: 'Overview', symbol: 'overview', key: 'o', list: overviewPage },
  { path: 'queues', label: 'Queues', symbol: 'queue', key: 'q', list: queuesPage, one: queuePage, names: 2 },
  { path: 'exchanges', label: 'Exchanges', symbol: 'exchange', key: 'e', list: exchangesPage, one: exchangePage, names: 2 },
  { path: 'topology', label: 'Topology', symbol: 'topology', key: 't', list: topologyPage },
  { path: 'parked', label: 'Parked', symbol: 'parked', key: 'p', list: parkedPage },
  { path: 'connections', label: 'Connections', symbol: 'connection', key: 'c', list: connectionsPage, one: connectionPage, names: 1, apart: true },
  { path: 'consumers', label: 'Consumers', symbol: 'consumer', key: 's', list: consumersPage },
  { path: 'users', label: 'Users', symbol: 'user', key: 'u', list: usersPage, apart: true, forAdministrators: true },
  { path: 'vhosts', label: 'Virtual hosts', symbol: 'vhost', key: 'v', list: vhostsPage, forAdministrators: true },
];

export const sections = () => SECTIONS.filter((section) => !section.forAdministrators || isAdministrator());
