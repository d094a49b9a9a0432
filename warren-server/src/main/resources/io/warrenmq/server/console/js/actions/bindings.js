import { post, remove } from '../api.js';
import { h } from '../dom.js';
import { ask, confirm } from '../ui/dialog.js';
import { input, jsonObject, more, select, suggesting } from '../ui/form.js';
import { name } from '../ui/parts.js';
import { argumentsField, namesOf } from './fields.js';

const pathOf = ({ vhost, source, destination_type: type, destination }) => ['bindings', vhost, 'e', source, type === 'queue' ? 'q' : 'e', destination];

/** Binds a given queue to an exchange. */
export const bindQueue = (vhost, queue) =>
  bind({ vhost, destination_type: 'queue', destination: queue }, suggesting('source', 'From the exchange', namesOf('exchanges', vhost), { required: true }));

/** Binds something to a given exchange. */
export function bindToExchange(vhost, source) {
  const type = select('destination_type', 'To', [['queue', 'a queue'], ['exchange', 'an exchange']]);
  const suggest = (typed) => namesOf(`${type.querySelector('select').value}s`, vhost)(typed);
  bind({ vhost, source }, h('div.fields', type, suggesting('destination', 'Named', suggest, { required: true, autofocus: true })));
}

function bind(known, otherEnd) {
  ask({
    title: 'Add a binding',
    verb: 'Bind',
    fields: [
      otherEnd,
      input('key', 'Routing key', { hint: 'In a topic exchange, * stands for one word and # for any number.' }),
      more('More options', argumentsField('{"x-match": "all", "region": "eu"}')),
    ],
    async submit(values) {
      const binding = { ...values, ...known };
      await post(pathOf(binding), { routing_key: values.key, arguments: jsonObject('Arguments', values.arguments) });
      return ['Bound ', name(binding.destination), ' to ', name(binding.source), '.'];
    },
  });
}

export function unbind(binding) {
  confirm({
    title: 'Remove this binding?',
    verb: 'Unbind',
    loss: [h('b.name', binding.destination), ' will no longer get messages from ', h('b.name', binding.source),
      binding.routing_key !== '' && [' with the key ', h('code', binding.routing_key)], '.'],
    async submit() {
      await remove([...pathOf(binding), binding.properties_key]);
      return 'Removed the binding.';
    },
  });
}
