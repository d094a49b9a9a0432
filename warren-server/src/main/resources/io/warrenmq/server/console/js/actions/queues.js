import { get, post, put, remove } from '../api.js';
import { h } from '../dom.js';
import { count, plural } from '../format.js';
import { refresh } from '../live.js';
import { go } from '../routes.js';
import { ask, confirm } from '../ui/dialog.js';
import { checkbox, input, jsonObject, more, select } from '../ui/form.js';
import { name } from '../ui/parts.js';
import { toast } from '../ui/toast.js';
import { argumentsField, nameField, vhostField } from './fields.js';

export function declareQueue() {
  ask({
    title: 'Declare a queue',
    verb: 'Declare',
    fields: [
      nameField(),
      h('div.fields', vhostField(), select('type', 'Type', ['classic', 'quorum'])),
      checkbox('durable', 'Durable', { checked: true, hint: 'Survives a restart.' }),
      more('More options',
        checkbox('autoDelete', 'Delete when its last consumer leaves'),
        input('deadLetters', 'Dead-letter exchange', { hint: 'Takes what is rejected, expires or overflows.' }),
        argumentsField('{"x-message-ttl": 60000}')),
    ],
    async submit(values) {
      await put(['queues', values.vhost, values.name], {
        durable: 'durable' in values,
        auto_delete: 'autoDelete' in values,
        arguments: {
          'x-queue-type': values.type,
          ...(values.deadLetters && { 'x-dead-letter-exchange': values.deadLetters }),
          ...jsonObject('Arguments', values.arguments),
        },
      });
      go('queues', values.vhost, values.name);
      return ['Declared the queue ', name(values.name), '.'];
    },
  });
}

/** Looks at the queue first, so that the question names what would be lost now. */
const withQueue = (question) => (vhost, queue) =>
  get(['queues', vhost, queue]).then((found) => confirm(question(found)), (failure) => toast(failure.message, 'red'));

export const purgeQueue = withQueue((queue) => ({
  title: 'Purge this queue?',
  verb: 'Purge',
  loss: ['This destroys every ready message in ', h('b.name', queue.name), `, ${count(queue.messages_ready)} at present. It cannot be undone.`],
  async submit() {
    await remove(['queues', queue.vhost, queue.name, 'contents']);
    return ['Purged ', name(queue.name), '.'];
  },
}));

export const deleteQueue = withQueue((queue) => ({
  title: 'Delete this queue?',
  verb: 'Delete',
  loss: ['This destroys ', h('b.name', queue.name), ` with its bindings and ${plural(queue.messages, 'message')}`,
    queue.consumers > 0 && `, and cancels ${plural(queue.consumers, 'consumer')}`, '. It cannot be undone.'],
  async submit() {
    await remove(['queues', queue.vhost, queue.name]);
    go('queues');
    return ['Deleted the queue ', name(queue.name), '.'];
  },
}));

/** Sends the messages with these ids, or all, back to where they failed. */
export async function replay(vhost, queue, ids) {
  try {
    const { replayed, remaining } = await post(['queues', vhost, queue, 'replay'], { ids });
    const isComplete = ids ? replayed === ids.length : remaining === 0;
    const rest = ' The rest could not be: they are gone, never failed, or their queue is missing or full.';
    toast([`Replayed ${plural(replayed, 'message')}.`, !isComplete && rest], isComplete ? 'green' : 'amber');
  } catch (failure) {
    toast(failure.message, 'red');
  }
  refresh();
}
