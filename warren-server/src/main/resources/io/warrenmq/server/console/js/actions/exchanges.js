import { post, put, remove } from '../api.js';
import { h } from '../dom.js';
import { go } from '../routes.js';
import { ask, confirm } from '../ui/dialog.js';
import { checkbox, input, jsonObject, more, select, textarea } from '../ui/form.js';
import { DEFAULT_EXCHANGE, name } from '../ui/parts.js';
import { argumentsField, nameField, vhostField } from './fields.js';

export function declareExchange() {
  ask({
    title: 'Declare an exchange',
    verb: 'Declare',
    fields: [
      nameField(),
      h('div.fields', vhostField(), select('type', 'Type', ['topic', 'direct', 'fanout', 'headers'])),
      checkbox('durable', 'Durable', { checked: true, hint: 'Survives a restart.' }),
      more('More options',
        checkbox('autoDelete', 'Delete when its last binding goes'),
        checkbox('internal', 'Internal', { hint: 'Takes messages from other exchanges only.' }),
        argumentsField('{"alternate-exchange": "unrouted"}')),
    ],
    async submit(values) {
      await put(['exchanges', values.vhost, values.name], {
        type: values.type,
        durable: 'durable' in values,
        auto_delete: 'autoDelete' in values,
        internal: 'internal' in values,
        arguments: jsonObject('Arguments', values.arguments),
      });
      go('exchanges', values.vhost, values.name);
      return ['Declared the exchange ', name(values.name), '.'];
    },
  });
}

export function deleteExchange(vhost, exchange) {
  confirm({
    title: 'Delete this exchange?',
    verb: 'Delete',
    loss: ['This destroys ', h('b.name', exchange), ' and its bindings, and publishing to it will fail. Queues keep their messages.'],
    async submit() {
      await remove(['exchanges', vhost, exchange]);
      go('exchanges');
      return ['Deleted the exchange ', name(exchange), '.'];
    },
  });
}

/** Publishes to an exchange or, if `queue` is given, straight to that queue. */
export function publish(vhost, { exchange = DEFAULT_EXCHANGE, queue }) {
  ask({
    title: 'Publish a message',
    verb: 'Publish',
    fields: [
      h('p.muted', 'To ', h('b.name', queue ?? exchange), '. It is a real message: consumers will get it.'),
      queue === undefined && input('key', 'Routing key'),
      textarea('body', 'Body', { rows: 7, placeholder: '{"id": 42}' }),
      input('contentType', 'Content type', { value: 'application/json' }),
      more('Headers and properties',
        textarea('headers', 'Headers', { placeholder: '{"region": "eu"}', hint: 'A JSON object.' }),
        textarea('properties', 'Properties', { placeholder: '{"correlation_id": "42", "priority": 5}', hint: 'A JSON object.' })),
    ],
    async submit(values) {
      const { routed } = await post(['exchanges', vhost, exchange, 'publish'], {
        routing_key: queue ?? values.key,
        payload: values.body,
        payload_encoding: 'string',
        properties: {
          delivery_mode: 2,
          content_type: values.contentType || undefined,
          headers: jsonObject('Headers', values.headers),
          ...jsonObject('Properties', values.properties),
        },
      });
      if (!routed) throw new Error('No queue took the message, because no binding matches it.');
      return 'Published the message.';
    },
  });
}
